use super::definition::Definition;
use crate::stats::Value;
use crate::stats::blocks::in_blocks;
use crate::stats::tally::Tally;

pub const DEFINITION: Definition = Definition::new("Kolmogorov–Smirnov (KS)", "KS", compute);

/// Returns the largest gap between the TPR and the FPR, in either direction.
fn compute(tally: &Tally) -> Value {
    let (positives, negatives) = tally.both_classes()?;
    let widest = in_blocks(tally.last(), 0.0, |widest, steps| {
        let gaps =
            steps.map(|step| tally.tp_fp(step)).map(|(tp, fp)| (tp * negatives - fp * positives).abs());
        gaps.fold(widest, |widest, gap| if gap > widest { gap } else { widest })
    });
    Ok(widest / (positives * negatives))
}
