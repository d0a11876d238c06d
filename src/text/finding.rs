//! A view leads with a short answer, and gives its evidence below. A report has both in one sentence.

pub struct Finding {
    pub answer: String,
    pub evidence: String,
    pub sentence: String,
}

impl Finding {
    /// The claim has no full stop, because the joint follows it in a report.
    pub fn joined(claim: String, joint: &str, evidence: String) -> Self {
        Self { sentence: format!("{claim}{joint}{evidence}"), answer: claim + ".", evidence }
    }
}
