//! A route's steps, from its arrow chain. Prose stays prose: no step is made from a comma.

use super::statement;
use crate::model::{Analysis, ROUTE_FIELDS, Record, Text};

const ARROW: char = '→';

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Progression {
    /// Each chain's steps.
    pub chains: Vec<Vec<String>>,
    /// The sentences around the chains, which hold the branches. Without a chain, the progression as written.
    pub prose: String,
}

pub fn progression(analysis: &Analysis, route: &Record) -> Progression {
    let fields = route.fields.iter().filter(|field| field.name == "Progression");
    let mut texts: Vec<Text> = fields.map(|field| field.text.clone()).collect();
    if !texts.iter().any(has_arrow) {
        texts.extend(unlabelled(analysis, route));
    }
    let mut chains = Vec::new();
    let mut prose = Text::default();
    for sentence in texts.iter().flat_map(Text::sentences) {
        if has_arrow(&sentence) {
            chains.extend(split_chains(&sentence).iter().map(steps));
        } else {
            prose.append(" ", &sentence);
        }
    }
    chains.retain(|chain: &Vec<String>| !chain.is_empty());
    Progression { chains, prose: statement(&prose) }
}

/// The id of a step's card in the Route view.
pub fn step_node(route: &str, chain: usize, step: usize) -> String {
    format!("step:{route}:{chain}:{step}")
}

fn has_arrow(text: &Text) -> bool {
    text.masked().contains(ARROW)
}

/// The first chain outside the seven fields, with the sentences after it up to the next label.
fn unlabelled(analysis: &Analysis, route: &Record) -> Vec<Text> {
    let is_field = |text: &Text| {
        let plain = text.plain();
        ROUTE_FIELDS.iter().any(|name| plain.starts_with(name))
    };
    let mut paragraphs = analysis.body(route).iter().filter_map(|block| block.prose());
    let Some(paragraph) = paragraphs.find(|text| has_arrow(text) && !is_field(text)) else { return Vec::new() };
    let label = crate::util::regex!(r"^[A-Z][\w/ -]{0,40}: ");
    let mut sentences = paragraph.sentences().into_iter().skip_while(|sentence| !has_arrow(sentence));
    let chain = sentences.next();
    chain.into_iter().chain(sentences.take_while(|sentence| !label.is_match(&sentence.masked()))).collect()
}

/// A semicolon starts another chain only if arrows stand on both sides of it.
fn split_chains(sentence: &Text) -> Vec<Text> {
    let mut chains: Vec<(Text, bool)> = Vec::new();
    for clause in sentence.split(';') {
        let arrowed = has_arrow(&clause);
        match chains.last_mut() {
            Some((chain, has_steps)) if !(arrowed && *has_steps) => {
                chain.append("; ", &clause);
                *has_steps |= arrowed;
            }
            _ => chains.push((clause, arrowed)),
        }
    }
    chains.into_iter().map(|(chain, _)| chain).collect()
}

fn steps(chain: &Text) -> Vec<String> {
    let steps = chain.split(ARROW).into_iter().map(|step| step.one_line().trim_end_matches('.').to_owned());
    steps.filter(|step| !step.is_empty()).collect()
}
