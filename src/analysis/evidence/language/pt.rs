//! Portuguese.

use super::{Cue, Table};

pub(super) const TABLE: Table = Table {
    markers: "o os e é de do da dos das em na nas um uma que não nao com para por foi são está ao à às ou mas eu você \
        ele ela meu minha seu sua qual quais quando quanto quantos quantas quem onde como até pelo pela tem dia já",
    light: "fazer faz fez feito ir vai vou dar deu dizer diz disse falar falou ver viu ficar ficou querer quer \
        precisar precisa poder pode posso dever deve achar saber usar mencionar mencionou coisa algo alguém tipo \
        nome chama chamado forma jeito vez vezes pessoa bom boa novo nova bem só apenas ainda agora atualmente sempre \
        cerca aproximadamente provavelmente todo toda cada após antes desde dia data valor número usuário cliente \
        resposta contexto informação segundo conforme consta oi olá favor sr sra dr dra nunca jamais decidir \
        tentar começar",
    same: "fazer faz fez feito, dizer diz disse, ver viu visto, dar deu, pagar pago pagamento, vencer vencia vencimento \
        venceu, prometer prometeu promessa, pedir pediu, escrever escreveu escrito, abrir abriu aberto, \
        entregar entregue, morar vive reside, mãe mamãe, pai papai, cachorro cão cães cadela, carro automóvel, \
        ligar ligação telefonar, viajar viagem viagens",
    derived: "idade> ismo> ista> istas> inho>o inha>a ões>ão ais>al éis>el ns>m",
    regions: "Acre, Alagoas, Amapá, Amazonas, Bahia, Ceará, Espírito Santo, Goiás, Maranhão, Mato Grosso, \
        Mato Grosso do Sul, Minas Gerais, Pará, Paraíba, Paraná, Pernambuco, Piauí, Rio Grande do Norte, \
        Rio Grande do Sul, Rondônia, Roraima, Santa Catarina, Sergipe, Tocantins, Brasil, Portugal, Angola, \
        Moçambique, Alemanha, Espanha, Estados Unidos, França, Inglaterra, Itália, Japão, Paraguai, Uruguai",
    titles: "sr sra srta dr dra prof profa dona seu doutor doutora senhor senhora juiz juíza presidente padre",
    particles: "de da do dos das",
    everyday: "rua avenida cidade empresa resposta",
    openers: "",
    phrases,
};

fn phrases(cue: Cue) -> &'static [&'static str] {
    match cue {
        Cue::And => &["e", "bem como", "além de"],
        Cue::Or => &["ou", "alternativamente", "também pode (ser|ter sido)", "outra possibilidade"],
        Cue::IdleOr => &["mais ou menos", "ou seja", "ou (mais|menos|antes|depois)"],
        Cue::Negation => &[
            "não|nunca|jamais|nem|sem|nenhuma?|exceto",
            "(em vez|ao invés|no lugar) d[eoa]|deixou de|antigamente|anteriormente|originalmente",
        ],
        Cue::IdleNegation => &["não (só|apenas|somente)", "sem (problemas?|dúvida)"],
        Cue::Denial => &["(já )?não (é|era|foi|são|está)", "está (errad|incorret)[oa]"],
        Cue::Change => &[
            "(mudou|passou|(adiad|remarcad|alterad|transferid|antecipad|corrigid|prorrogad)[oa]) para",
            "agora (é|são)|mas agora",
            "substituíd[oa] por",
        ],
        Cue::Contrast => &["mas|porém|contudo|entretanto|no entanto|embora|todavia"],
        Cue::Conclusion => &["portanto|logo|por isso|assim|então"],
        Cue::Below => &["(antes|menos|abaixo) d[eoa]s?|até( (à|o)s?)?|no máximo"],
        Cue::Above => &["(depois|mais|acima) d[eoa]s?|após( [ao]s?)?|no mínimo|a partir d[eoa]s?"],
        Cue::Yes => &["(provavelmente )?sim", "verdadeiro|correto"],
        Cue::No => &["(provavelmente |ainda )?não", "falso|incorreto"],
        Cue::Decline => &[
            "não (sei|sabemos|saberia|(me )?lembro|(me )?recordo|encontrei|encontro|encontramos|localizei|achei|vejo)",
            "não (tenho|temos|possuo|disponho|há|existem?) …(informaç(ão|ões)|registros?|acesso|dados?|detalhes?|certeza|como|menção|contexto)",
            "não (tenho|possuo) (ess[ea]s?|est[ea]s?|[oa]s?)",
            "não (consigo|consegui|posso|pude|é possível|foi possível|dá para) (te |lhe )?(responder|confirmar|determinar|dizer|informar|encontrar|localizar|saber|afirmar|identificar|verificar)",
            "não (constam?|aparecem?) (n[oa]s? (registros?|contexto|histórico|memória|sistema|ficha|dados)|…(informação|registro))",
            "(não|nunca) (é|foi|está|são|foram) (explicitamente )?(mencionad|informad|especificad|registrad|indicad)[oa]s?",
            "(contexto|registros?|histórico|memória|texto|documentos?|dados) (fornecidos? )?não (diz(em)?|mencionam?|informam?|especificam?|indicam?|traz(em)?|contém|mostram?)",
            "(informaç(ão|ões)|dados) insuficientes?|(sem|nenhuma?) (informaç(ão|ões)|registro|menção)",
            "(nunca|não) (me )?(disse|mencionou|informou)",
            "desconheço|^(desconhecid[oa]|não (consta|informado|mencionado))",
        ],
        Cue::Caveat => &["exat[oa]|exatamente|explicitamente|diretamente|precisão|certeza|ao certo"],
        Cue::Guess => {
            &["provavelmente|(acho|acredito|creio|parece|sugere) que|deve (ser|ter sido)|tudo indica|meu palpite"]
        }
        Cue::Courtesy => &[
            "oi|olá|bom dia|boa (tarde|noite)|desculpe|desculpa|sinto muito|lamento|obrigad[oa]|infelizmente|por favor",
            "posso|podemos|você pode|poderia|se (você|quiser|puder)|recomendo|sugiro",
        ],
        Cue::Copula => &["é|foi|era|são|está|fica|também"],
        Cue::AlsoAccepted => &["também (é aceit(o|a|ável)|vale|serve|está cert[oa])"],
        Cue::AsOf => &[
            "antes d[eo]|anterior a|depois d[eo]|após|desde|hoje é",
            "(registrad[oa]|mencionad[oa]|atualizad[oa]|disse|conversa|mensagem|registro) (em|de)",
        ],
        Cue::Agent => &["por|pel[oa]"],
        Cue::Relative => &["que|quem|cuj[oa]"],
        Cue::OtherPlace => &["nov[oa]"],
        Cue::Mutual => &["casou|casad[oa]|conheceu|encontrou|com|é|era"],
        Cue::From => &["de|d[oa]|desde"],
        Cue::To => &["para|a|ao|até"],
        Cue::Kin => {
            &["(irmã|irmão|mãe|pai|filh[oa]|esposa|marido|prim[oa]|ti[oa]|amig[oa]|colega|vizinh[oa]|chefe|sóci[oa])s?"]
        }
        Cue::Formerly => &["deixou de|antigamente|anteriormente|originalmente"],
        Cue::AsksNow => &["é|são|está|mora|agora|atual(mente)?"],
        Cue::AsksManner => &["por que|como|sent(e|iu)|acha"],
        Cue::AsksWho => &["quem"],
        Cue::AsksDate => &["quando", "(que|qual)( é| foi)?( a| o)? (data|dia|mês|ano|prazo)"],
        Cue::AsksTown => &["(que|qual)( é)?( a| o)? (cidade|município|endereço)"],
        Cue::AsksCalculation => &[
            "quant[oa]s|quanto tempo|que idade|que frequência",
            "total|ao todo|somad[oa]s|soma|média|diferença|porcentagem|a mais|a menos|faltam?|restam?|sobr(a|ou)",
        ],
        Cue::AsksInference => &[
            "provavelmente|provável|poderia ser|(se|te|gosta|paga|custa|fica|recebe|sai)ria|(pode|poderia) (me )?(recomendar|sugerir)",
        ],
        Cue::Promise => {
            &["prometeu|prometid[oa]|promessa|ficou de|combinou|comprometeu|vai (ligar|enviar|mandar|retornar)"]
        }
        Cue::Deadline => &["venc(e|em|ia|imento)|prazo|expira"],
        Cue::Done => &["(feit|concluíd|resolvid|finalizad|encerrad|pag|quitad|cumprid|pront)[oa]s?|entregues?"],
        Cue::Open => &[
            "não (foi |está )?((feit|concluíd|resolvid|finalizad|pag|cumprid|enviad)[oa]s?|entregues?)",
            "em aberto|pendentes?|pendência|aguardando|aguarda|em andamento|a fazer|falta|ainda não",
        ],
        Cue::Late => &["atrasad[oa]s?|em atraso|atrasou|vencid[oa]s?|fora do prazo"],
    }
}
