//! The words that field names are made of.

use std::sync::LazyLock;

use foldhash::HashMap;

/// What a word in a field's name stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    Question,
    Query,
    Input,
    Prompt,
    Message,
    Task,
    Original,
    Answer,
    Response,
    Output,
    Predicted,
    Raw,
    Gold,
    Context,
    Memory,
    Source,
    Evidence,
    Retrieved,
    Final,
    Speaker,
    Present,
    Complete,
    Recall,
    Correct,
    Verdict,
    Judge,
    Human,
    Score,
    Label,
    Result,
    Success,
    Status,
    /// A metric of shared words, which judges correctness only when nothing else does.
    Overlap,
    /// A quality other than correctness.
    Aspect,
    Metrics,
    Threshold,
    Reason,
    Reasoning,
    Model,
    /// The name of a family of models.
    Brand,
    System,
    Method,
    Case,
    Id,
    Title,
    Category,
    Repetition,
    Error,
    Asked,
    Date,
    History,
    Answerable,
    Unanswerable,
    Settings,
    /// Makes a field be about something: its size, its cost, where it is kept.
    About,
    Filler,
}

/// A set of senses.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Senses(u64);

impl Senses {
    pub fn of(senses: &[Sense]) -> Self {
        Self(senses.iter().fold(0, |set, &sense| set | 1 << sense as u8))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn only(self, senses: &[Sense]) -> Self {
        Self(self.0 & Self::of(senses).0)
    }

    pub fn any(self, senses: &[Sense]) -> bool {
        self.only(senses).len() > 0
    }

    pub fn within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }
}

/// Each sense with its English words, then its Portuguese and Spanish ones, unaccented and singular.
#[rustfmt::skip]
const WORDS: &[(Sense, &str, &str)] = &[
    (Sense::Question, "question q", "pergunta questao pregunta"),
    (Sense::Query, "query queries", "consulta"),
    (Sense::Input, "input request utterance", "entrada"),
    (Sense::Prompt, "prompt instruction", "enunciado"),
    (Sense::Message, "message msg", "mensagem mensagens mensaje"),
    (Sense::Task, "task problem", "tarefa tarea"),
    (Sense::Original, "original orig", ""),
    (Sense::Answer, "answer ans", "resposta respuesta"),
    (Sense::Response, "response resp reply completion submission", ""),
    (Sense::Output, "output", "saida salida"),
    (Sense::Predicted,
        "predicted prediction predict pred hypothesis hyp generated generation generator gen actual candidate given \
         produced answering answerer answered reader responder got our",
        "gerada gerado obtida obtido dada prevista previsao predicao generada generado obtenida prediccion hipotese"),
    (Sense::Raw, "raw full", "bruta"),
    (Sense::Gold,
        "gold golden expected expect expectation reference ref truth ground gt target ideal true standard oracle \
         solution acceptable accepted desired canonical",
        "gabarito esperada esperado referencia verdade verdad ouro oro padrao solucao solucion"),
    (Sense::Context, "context ctx block", "contexto bloco bloque"),
    (Sense::Memory,
        "memory memories mem chunk document doc passage fact snippet node edge episode entity entities excerpt \
         paragraph observation relation triple triplet",
        "memoria trecho documento fragmento passagem passagens pasaje fato hecho lembranca recuerdo"),
    (Sense::Source, "source knowledge", "fonte fuente"),
    (Sense::Evidence, "evidence", "evidencia"),
    (Sense::Retrieved,
        "retrieved retrieval retrieve search searched recalled fetched returned hits",
        "recuperado recuperada recuperacao recuperacion busca busqueda"),
    (Sense::Final, "final used reranked filtered delivered injected formatted rendered packed assembled", "entregue entregado"),
    (Sense::Speaker, "speaker", ""),
    (Sense::Present, "has had have contain contained found hit in present", "tem tinha contem tiene tenia contiene"),
    (Sense::Complete, "complete completeness sufficient sufficiency", "completo completude suficiente suficiencia"),
    (Sense::Recall, "recall", ""),
    (Sense::Correct,
        "correct correctness correctly right accuracy accurate acc factuality agreement",
        "correta correto certa certo acerto acertou correcao corretude acuracia correcta correcto acierto correccion"),
    (Sense::Verdict,
        "verdict judgment judgement grade pass passed passing vote decision",
        "veredito veredicto julgamento aprovado aprovada aprobado passou juicio dictamen"),
    (Sense::Judge,
        "judge judged judging grader graded grading evaluator evaluation evaluate eval autoeval assessment scorer \
         critic rubric j geval annotation validation",
        "juiz juez avaliador avaliacao evaluador evaluacion validacao validacion"),
    (Sense::Human, "human manual reviewer annotator", "humano humana revisor"),
    (Sense::Score, "score rating reward point", "nota pontuacao puntuacion puntaje calificacion"),
    (Sense::Label, "label", "rotulo classificacao clasificacion"),
    (Sense::Result, "result outcome", "resultado"),
    (Sense::Success, "success ok", "sucesso exito"),
    (Sense::Status, "status", "situacao estado"),
    (Sense::Overlap,
        "f1 bleu rouge rougel meteor bert em exact match matched similarity sim substring subspan fuzzy lexical \
         overlap string include deterministic keyword jaccard chrf",
        "similaridade similitud exata exacta"),
    (Sense::Aspect,
        "faithfulness faithful relevance relevancy groundedness grounded hallucination hallucinated toxicity bias \
         coherence fluency conciseness helpfulness harmfulness precision safety mrr ndcg citation noise readability flesch \
        kincaid ari perplexity sentiment style tone refusal format",
        "fidelidade fidelidad relevancia alucinacao alucinacion"),
    (Sense::Metrics, "metric", "metrica"),
    (Sense::Threshold, "threshold", "limiar umbral"),
    (Sense::Reason,
        "reason explanation rationale justification feedback comment critique why",
        "motivo razao justificativa explicacao comentario razon justificacion explicacion"),
    (Sense::Reasoning, "reasoning thinking thought cot", "raciocinio razonamiento"),
    (Sense::Model, "model llm lm ai agent assistant bot chatbot", "modelo ia agente assistente asistente"),
    (Sense::Brand, "gpt chatgpt claude sonnet haiku opus gemini gemma llama qwen mistral deepseek phi grok", ""),
    (Sense::System, "system rag retriever mem0 zep letta", "sistema"),
    (Sense::Method,
        "provider backend framework method technique adapter strategy variant condition arm pipeline engine app",
        "metodo provedor proveedor estrategia"),
    (Sense::Case, "case test sample example item qa scenario probe", "caso teste prueba"),
    (Sense::Id, "id uid uuid key qid", "identificador codigo"),
    (Sense::Title, "name", "nome nombre"),
    (Sense::Category,
        "category categories cat type qtype tag topic difficulty ability dimension dim",
        "categoria tipo tema etiqueta assunto dificuldade dificultad"),
    (Sense::Repetition, "repetition rep repeat trial epoch", "repeticao repeticion rodada"),
    (Sense::Error, "error err exception", "erro"),
    (Sense::Asked, "asked current", "perguntado perguntada preguntado preguntada"),
    (Sense::Date, "date datetime time timestamp", "fecha hora"),
    (Sense::History, "history", "historico historial"),
    (Sense::Answerable, "answerable", "respondivel respondible"),
    (Sense::Unanswerable, "unanswerable impossible abstention", ""),
    (Sense::Settings, "config configuration setting args param parameter hyperparameter option", "configuracao"),
    (Sense::About,
        "count num n total len length size token char word ms sec second s latency duration elapsed timing cost usage \
         file path url dir hash template version confidence rank limit max min embedding embed embedder reranker \
         extraction extractor ingest ingestion supporting adversarial distractor haystack stat summary finish stop \
         tool rate preview truncated position offset",
        "tempo tiempo custo costo tamanho quantidade cantidad latencia"),
    (Sense::Filler,
        "the a b of is was at by as to for and or text content value str data list user var metadata meta info detail \
         extra attribute overall binary strict lenient loose majority mean avg top k v relevant chat conversation \
         index idx number runs",
        "de do da del la el o no na em en texto conteudo contenido valor usuario esta foi"),
];

#[derive(Clone, Copy)]
pub struct Meaning {
    pub sense: Sense,
    /// Portuguese and Spanish put the main noun first, and English last.
    pub noun_first: bool,
}

static MEANINGS: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| {
    let entries = |words: &'static str, sense, noun_first| {
        words.split_whitespace().map(move |word| (word, Meaning { sense, noun_first }))
    };
    let iberian = WORDS.iter().flat_map(|&(sense, _, words)| entries(words, sense, true));
    iberian.chain(WORDS.iter().flat_map(|&(sense, words, _)| entries(words, sense, false))).collect()
});

/// Looks a folded word up, also as a plural and without a trailing number.
pub fn meaning(word: &str) -> Option<Meaning> {
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        // A key such as `answer_12ab34cd` is an id.
        let is_an_id = word.len() >= 8 && word.contains(|c: char| c.is_alphabetic());
        return Some(Meaning { sense: if is_an_id { Sense::Id } else { Sense::Filler }, noun_first: false });
    }
    let forms = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
    forms.into_iter().flatten().find_map(|form| MEANINGS.get(form).copied()).or_else(|| {
        // "gpt35turbo" is a model and "rouge1f" a metric, but "answer2response" is no answer.
        let (start, rest) = word.split_once(char::is_numeric)?;
        MEANINGS.get(start).copied().filter(|meaning| meaning.sense == Sense::Brand || rest.len() <= 3)
    })
}
