//! McNemar's test compares two models at their thresholds, by the cases that only one of them gets right.

use super::prelude::*;
use crate::input::infer::pairing::Pairing;
use crate::stats::interval::mcnemar;
use crate::stats::sample::Case;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mcnemar {
    pub pair: [usize; 2],
    steps: [usize; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Discordance {
    only: [f64; 2],
    p: Value,
}

impl Mcnemar {
    /// Calls `visit` for each discordant case, with the side that is right and with both models' scores.
    pub fn visit(&self, rows: &RowEvaluation, mut visit: impl FnMut(usize, usize, [Case; 2])) -> Value<()> {
        let pairing = Some(rows.pairing(self.pair)).filter(|pairing| **pairing != Pairing::Unpaired);
        let pairing = pairing.ok_or(Undefined("The models are unpaired, so no case can be compared."))?;
        let [first, second] = [0, 1].map(|side| rows.classifier(self.pair[side], self.steps[side]));
        for case in 0..rows.dataset.models[self.pair[0]].scores.len() {
            if let Some(((a, by_a), (b, by_b))) = first(case).zip(pairing.partner(case).and_then(&second))
                && by_a != by_b
            {
                visit(case, usize::from(by_b == a.positive), [a, b]);
            }
        }
        Ok(())
    }
}

impl Analysis for Mcnemar {
    type Output = Discordance;
    type View = String;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let has_point = |&model: &usize| matches!(scope, Scope::Screen) || context.has_point(model);
        let pairs = scope.pairs(context).into_iter().filter(|pair| pair.iter().all(has_point));
        pairs.map(|pair| Self { pair, steps: pair.map(|model| context.model(model).step) }).collect()
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<Discordance> {
        let mut only = [0.0; 2];
        self.visit(rows, |_, side, [case, _]| only[side] += case.weight)?;
        let has_weights = rows.dataset.models[self.pair[0]].has_weights();
        Ok(Discordance { only, p: if has_weights { Err(WEIGHTED) } else { Ok(mcnemar(only[0], only[1])) } })
    }

    fn view(&self, found: &Discordance, context: Context) -> String {
        let test = match found.p {
            Ok(p) => format!("McNemar's exact p {}", equals(&p_value(p))),
            Err(reason) => format!("no test, because {}", reason.0),
        };
        let [a, b] = self.pair.map(|model| context.short_name(model));
        let [of_a, of_b] = found.only.map(count);
        format!("Cases that only one gets right: {of_a} for {a}, {of_b} for {b} ({test}).")
    }

    fn write(&self, found: Value<Discordance>, context: Context, draft: &mut Draft) {
        let Ok(found) = found else { return };
        draft.pair(self.pair)["mcnemar"] =
            json!({ "only_a": found.only[0], "only_b": found.only[1], "p": found.p.ok() });
        draft.text.add(Section::Pair(self.pair), format!("  {}", self.view(&found, context)));
    }
}
