//! Verdicts and grades from booleans, numbers, labels and short phrases.

use serde_json::Value;

use super::scalar;
use super::words::{among, words};
use crate::run::{Grade, Verdict};

/// What a judge's field holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Verdict(Verdict),
    Score(f64),
    Unjudged,
}

/// Words that are a verdict only on their own.
const YES: &str = "yes y true t c ok okay sim s si verdadeiro verdadero v";
const NO: &str = "no n false f i w x nao falso ko nok";
const RIGHT: &str = "right correct accurate pass passed passing good match equivalent certo certa correto correta \
    acerto acertou aprovado aprovada passou correcto correcta acierto aprobado aprobada bien";
const PARTIAL: &str =
    "partial partially partly half semi meio medio incomplete parcial parcialmente incompleta incompleto";
const WRONG: &str = "wrong incorrect inaccurate fail failed failing failure bad miss mismatch hallucinated \
    hallucination errado errada errou incorreto incorreta reprovado reprovada falhou incorrecto incorrecta erroneo \
    erronea equivocado equivocada reprobado fallo mal alucinacao alucinacion";
const REFUSED: &str = "refused refusal declined abstain abstained abstention idk noanswer unanswered omission \
    recusa recusou recusada abstencao rechazo abstencion";
const NOT_ANSWERED: &str = "answer answered attempted attempt respondeu respondida resposta respondio respuesta";
const UNJUDGED: &str = "nan null none na nil unknown unjudged ungraded unscored undecided unsure uncertain unclear \
    pending skip skipped error errored invalid timeout tbd erro pendente pendiente indefinido";
const NOT_JUDGED: &str = "a d judged graded evaluated scored applicable available verdict avaliado avaliada julgado \
    julgada veredito aplica evaluado evaluada";
const NEGATIONS: &str = "not no non n isn t nao sem sin never hardly nunca";
const FILLERS: &str = "the answer response is was it grade verdict label result final fully completely totally a \
    resposta esta e la respuesta es veredito veredicto totalmente factually evaluation judgment \
    judgement rating decision status overall assessment";
/// What an answer can have wrong: "wrong date".
const PARTS: &str = "date day year time name person place number amount value entity fact";
/// Words that take back part of what went before.
const HOWEVER: &str = "but however except although though mas porem pero aunque exceto excepto";
const COMPLETE: &str = "complete sufficient full completo completa suficiente";
const INSUFFICIENT: &str = "insufficient missing absent insuficiente ausente";

/// `None` when the value is no kind of verdict.
pub fn mark(value: &Value) -> Option<Mark> {
    match value {
        Value::Null => Some(Mark::Unjudged),
        Value::Bool(right) => Some(Mark::Verdict(if *right { Verdict::Right } else { Verdict::Wrong })),
        Value::String(text) => {
            let native = text.parse().ok().map(Mark::Verdict);
            native.or_else(|| scalar::number(value).map(Mark::Score)).or_else(|| phrase(text))
        }
        other => other.as_f64().map(Mark::Score),
    }
}

pub fn is_verdict(value: &Value) -> bool {
    mark(value).is_some()
}

/// The verdict that a text opens with: "CORRECT", "Partially right: it omits the year", "Grade: I", "pass=false".
///
/// Every word of that opening must be known, since any other could turn it round.
fn phrase(text: &str) -> Option<Mark> {
    match text.trim().trim_end_matches('\u{fe0f}') {
        "" | "-" | "–" | "—" | "?" => return Some(Mark::Unjudged),
        "✓" | "✔" | "✅" | "👍" => return Some(Mark::Verdict(Verdict::Right)),
        "✗" | "✘" | "❌" | "👎" => return Some(Mark::Verdict(Verdict::Wrong)),
        _ => {}
    }
    let text = text.trim().trim_start_matches("```json").trim_matches('`').trim();
    if text.starts_with('{') {
        let fields: serde_json::Map<String, Value> = serde_json::from_str(text).ok()?;
        let said = |(key, value): (&String, &Value)| keyed(&words(key), mark(value).filter(|_| !value.is_null())?);
        let mut marks = fields.iter().filter_map(said);
        return marks.next().filter(|&first| marks.all(|other| other == first || matches!(other, Mark::Score(_))));
    }
    let text = text[..text.floor_char_boundary(200)].to_lowercase().replace(" - ", ":");
    if let Some((key, value)) = text.split_once([':', '=', '?']).filter(|(key, _)| key.len() <= 40) {
        let value = value.split(['\n', ';', '(']).next().unwrap_or_default().trim().trim_end_matches(['.', ',']);
        let plain = || clause(&words(value.split(['.', ',']).next()?)).filter(|_| !has_any(&words(value), REFUSED));
        let said = scalar::number(&value.into()).map(Mark::Score).or_else(plain);
        let is_about_a_label = clause(&words(key)).is_some();
        match said.map(|said| keyed(&words(key), said)) {
            Some(Some(mark)) => return Some(mark),
            // "Hallucination: no" is no word on whether the answer is right.
            Some(None) if is_about_a_label && words(value).len() == 1 && !has_any(&words(value), WRONG) => return None,
            _ => {}
        }
    }
    let clauses = text.split([':', '.', ',', ';', '(', '\n', '—', '–']).map(words);
    let mut clauses = clauses.filter(|words| words.iter().any(|word| !among(FILLERS, word)));
    let first = clause(&clauses.next()?)?;
    let is_taken_back = clauses.next().is_some_and(|next| among(HOWEVER, &next[0]));
    (!(is_taken_back && first == Mark::Verdict(Verdict::Right))).then_some(first)
}

fn has_any(words: &[String], list: &str) -> bool {
    words.iter().any(|word| among(list, word))
}

/// The mark, if the key says that it is one of correctness: "correct", "is_correct", "verdict", "score".
fn keyed(key: &[String], mark: Mark) -> Option<Mark> {
    let fits = |word: &String| among(RIGHT, word) || among(FILLERS, word) || among("score correctness nota", word);
    (!key.is_empty() && key.iter().all(fits) && key != ["answer"]).then_some(mark)
}

fn clause(all: &[String]) -> Option<Mark> {
    let has = |list| has_any(all, list);
    let telling: Vec<&str> = all.iter().map(String::as_str).filter(|word| !among(FILLERS, word)).collect();
    let negated = has(NEGATIONS) && all.len() > 1;
    let verdict = match telling[..] {
        _ if telling.len() > 4 => return None,
        _ if negated && all.last().is_some_and(|last| among(NOT_JUDGED, last)) => return Some(Mark::Unjudged),
        _ if negated && all.last().is_some_and(|last| among(NOT_ANSWERED, last)) => Verdict::Wrong,
        ["judge" | "grader" | "parse", ..] if has("error failed failure") => return Some(Mark::Unjudged),
        [word] if among(YES, word) => Verdict::Right,
        [word] if among(NO, word) => Verdict::Wrong,
        ["p"] => Verdict::Partial,
        [first, what] if among(WRONG, first) && among(PARTS, what) => Verdict::Wrong,
        [word] if among(UNJUDGED, word) => return Some(Mark::Unjudged),
        _ if !telling
            .iter()
            .all(|word| [RIGHT, PARTIAL, WRONG, REFUSED, NEGATIONS].iter().any(|list| among(list, word))) =>
        {
            return None;
        }
        _ if negated => (has(RIGHT) && !has(WRONG) && telling.len() <= 3).then_some(Verdict::Wrong)?,
        _ if has(PARTIAL) => Verdict::Partial,
        _ if has(RIGHT) && has(WRONG) => return None,
        // A "correct refusal" is right.
        [first, ..] | [_, first] if among(RIGHT, first) => Verdict::Right,
        _ if has(WRONG) || has(REFUSED) => Verdict::Wrong,
        _ => return None,
    };
    Some(Mark::Verdict(verdict))
}

fn word_for_a_block(value: &Value) -> Option<Grade> {
    match &words(&value.as_str()?.to_lowercase())[..] {
        [word] if among(COMPLETE, word) => Some(Grade::Yes),
        [word] if among(PARTIAL, word) => Some(Grade::Partial),
        [word] if among(INSUFFICIENT, word) => Some(Grade::No),
        _ => None,
    }
}

pub fn is_word_for_a_block(value: &Value) -> bool {
    word_for_a_block(value).is_some()
}

/// Whether the block had the answer. A number is the share of the gold that it had.
pub fn grade(value: &Value) -> Result<Option<Grade>, String> {
    Ok(Some(match (word_for_a_block(value), mark(value)) {
        (Some(grade), _) => grade,
        (_, Some(Mark::Unjudged)) => return Ok(None),
        (_, Some(Mark::Verdict(Verdict::Right) | Mark::Score(0.999..=1.0))) => Grade::Yes,
        (_, Some(Mark::Verdict(Verdict::Wrong) | Mark::Score(0.0))) => Grade::No,
        (_, Some(Mark::Verdict(Verdict::Partial) | Mark::Score(0.0..1.0))) => Grade::Partial,
        _ => return Err(format!("{} is not a grade; write yes, partial or no", scalar::quoted(value))),
    }))
}

pub fn flag(value: &Value) -> Result<Option<bool>, String> {
    match mark(value) {
        Some(Mark::Unjudged) => Ok(None),
        Some(Mark::Verdict(Verdict::Right) | Mark::Score(1.0)) => Ok(Some(true)),
        Some(Mark::Verdict(Verdict::Wrong) | Mark::Score(0.0)) => Ok(Some(false)),
        _ => Err(format!("{} is neither true nor false", scalar::quoted(value))),
    }
}
