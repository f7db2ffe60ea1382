//! Formats with a structure of their own: a few lines that flatten their records where that is enough, and a layout
//! where it is not.

mod deepeval;
mod events;
mod harness;
mod inspect;
mod kit;
mod niadra;
mod promptfoo;
mod promptfoo_table;
mod ragas;
mod spans;
mod traces;
mod trulens;

use serde_json::Value;

pub use kit::Placed;

use crate::read::apply::{General, Layout, Origin};
use crate::read::error::Fault;
use crate::read::infer::{Header, Profile};
use crate::read::json::Object;

type Claims = fn(&Object) -> bool;
type Open = fn(&Profile, &mut Origin) -> Result<Box<dyn Layout>, Fault>;

const LAYOUTS: &[(Claims, Open)] = &[
    (inspect::claims, inspect::open),
    (promptfoo::claims, promptfoo::open),
    (deepeval::claims, deepeval::open),
    (niadra::claims, niadra::open),
];

/// A format whose records must be grouped or flattened before their fields can be given roles.
pub struct Reshape {
    pub name: &'static str,
    claims: Claims,
    pub flatten: fn(Vec<Placed<Value>>) -> Vec<Placed<Value>>,
}

const RESHAPES: &[Reshape] = &[
    Reshape { name: "OpenInference", claims: spans::is_otlp, flatten: spans::of_otlp },
    Reshape { name: "Phoenix", claims: spans::is_phoenix, flatten: spans::of_phoenix },
    Reshape { name: "Phoenix", claims: spans::is_annotation, flatten: spans::of_annotations },
    Reshape { name: "Langfuse", claims: spans::is_langfuse, flatten: spans::of_langfuse },
    Reshape { name: "Langfuse", claims: spans::is_score, flatten: spans::of_scores },
    Reshape { name: "LangSmith", claims: spans::is_langsmith, flatten: spans::of_langsmith },
    Reshape { name: "LangSmith", claims: spans::is_example, flatten: spans::of_examples },
    Reshape { name: "TruLens", claims: trulens::claims, flatten: trulens::flatten },
    Reshape { name: "lm-evaluation-harness", claims: harness::claims, flatten: harness::flatten },
    Reshape { name: "OpenAI evals", claims: events::claims, flatten: events::flatten },
];

/// How many of the first records may show the format.
const TELLING: usize = 8;

/// Whether the object is a record of a format with a structure of its own.
pub fn is_claimed(record: &Object) -> bool {
    [inspect::claims, promptfoo::claims, deepeval::claims]
        .iter()
        .chain(RESHAPES.iter().map(|one| &one.claims))
        .any(|claims| claims(record))
}

fn shows(profile: &Profile, claims: Claims) -> bool {
    !profile.is_lastros() && profile.records().take(TELLING).any(|record| claims(&record))
}

pub fn reshape_for(profile: &Profile) -> Option<&'static Reshape> {
    RESHAPES.iter().find(|one| shows(profile, one.claims))
}

/// A layout, with the profile of the rows that it reads and the header as it left that.
pub struct Laid {
    pub layout: Box<dyn Layout>,
    pub profile: Profile,
    pub header: Header,
}

pub fn layout(profile: Profile, origin: &Origin) -> Result<Laid, Fault> {
    let mut origin = origin.clone();
    let tables = origin.is_table.then_some((promptfoo_table::claims as Claims, promptfoo_table::open as Open));
    if let Some((_, open)) = LAYOUTS.iter().copied().chain(tables).find(|(claims, _)| shows(&profile, *claims)) {
        return Ok(Laid { layout: open(&profile, &mut origin)?, profile, header: origin.header });
    }
    let (mut general, profile) = General::open(profile, &origin)?;
    if !general.is_native() && ragas::claims(&profile, &origin) {
        ragas::name_the_model(&mut origin);
        general = general.written_by("RAGAS");
    }
    Ok(Laid { layout: Box::new(general), profile, header: origin.header })
}
