//! A simultaneous bootstrap band on the difference in TPR shows where one of two models is better.

use super::crossings::regions_json;
use super::prelude::*;
use crate::model::context::FprGrid;
use crate::model::settings::letter;
use crate::resample::curves::{BandSettings, CurvesJob, VALUES_PER_CURVE};
use crate::stats::bootstrap::simultaneous_band;
use crate::stats::regions::{self, Region};
use crate::text::numbers::span;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Difference {
    pub pair: [usize; 2],
    pub band: BandSettings,
}

#[derive(Serialize, Deserialize)]
pub struct DifferenceBand {
    /// Each point has an FPR, the first model's TPR minus the second's, and the band's half-width.
    pub points: Vec<[f64; 3]>,
    /// A region has no leader where the band includes zero.
    pub regions: Vec<Region>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DifferenceView {
    verdict: String,
    /// The brief verdict stands beside the curves, with letters in place of long names.
    brief: String,
    method: String,
}

impl Analysis for Difference {
    type Output = DifferenceBand;
    type View = DifferenceView;
    type Job = CurvesJob;

    const RESAMPLED_BY: Option<&str> = Some("bootstrap");

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let band = BandSettings::of(context);
        scope.pairs(context).into_iter().map(|pair| Self { pair, band }).collect()
    }

    fn job(&self, rows: &RowEvaluation) -> Value<Option<CurvesJob>> {
        CurvesJob::new(rows, &self.pair, self.band).map(Some)
    }

    fn compute(&self, _: &RowEvaluation, replicates: &[f64]) -> Value<DifferenceBand> {
        let gaps_of =
            |(a, b): (&[f64], &[f64])| Vec::from_iter((1..VALUES_PER_CURVE).map(|at| a[at] - b[at]));
        let curves = replicates.chunks(2 * VALUES_PER_CURVE).map(|both| both.split_at(VALUES_PER_CURVE));
        let gaps = Vec::from_iter(curves.map(gaps_of));
        let half_widths = simultaneous_band(&gaps[0], &gaps[1..], self.band.level);
        let mut band = DifferenceBand { points: Vec::new(), regions: Vec::new() };
        for ((fpr, &gap), half) in self.band.grid.points().into_iter().zip(&gaps[0]).zip(half_widths) {
            let leader = half.filter(|&half| gap.abs() > half).map(|_| self.pair[usize::from(gap < 0.0)]);
            regions::extend(&mut band.regions, fpr, fpr, leader);
            band.points.push([fpr, gap, half.unwrap_or(0.0)]);
        }
        Ok(band)
    }

    fn view(&self, band: &DifferenceBand, context: Context) -> DifferenceView {
        let brief = self.pair.map(|model| context.model(model));
        let brief =
            brief.map(|it| if it.name.chars().count() > 20 { letter(it.style) } else { it.name.into() });
        let verdict = self.verdict(band, self.pair.map(|model| context.short_name(model)), 4);
        DifferenceView { verdict, brief: self.verdict(band, brief, 2), method: self.method() }
    }

    fn write(&self, band: Value<DifferenceBand>, context: Context, draft: &mut Draft) {
        let band = match band {
            Ok(band) => band,
            Err(why) => return draft.not_resampled(context, &self.pair, "band on their difference", why),
        };
        let DifferenceView { verdict, method, .. } = self.view(&band, context);
        draft.pair(self.pair)["better"] = regions_json(&band.regions, context);
        draft.text.add(Section::Pair(self.pair), format!("  {verdict}\n  {method}"));
        draft.methods.add(Section::AllModels, format!("The curves were compared by a {method}"));
        draft.results.add(Section::AllModels, format!("Along the curves: {verdict}"));
    }
}

impl Difference {
    pub fn method(&self) -> String {
        let (BandSettings { resamples, seed, .. }, fprs) = (self.band, self.band.grid.points());
        let (fprs, resamples) = (range([fprs[0], fprs[FprGrid::POINTS - 1]], rate), count(resamples.into()));
        let source = format!("from {resamples} stratified bootstrap resamples with seed {seed}");
        format!("{} band, simultaneous over FPR {fprs}, {source}.", level(self.band.level))
    }

    fn verdict(&self, band: &DifferenceBand, [a, b]: [String; 2], most_listed: usize) -> String {
        let places = self.pair.map(|model| {
            let won = Vec::from_iter(band.regions.iter().filter(|it| it.leader == Some(model)));
            let extent = span(won.first()?.from, won.last()?.to);
            let each = listed(won.iter().map(|it| span(it.from, it.to)).collect());
            Some(if won.len() > most_listed {
                format!("in parts of FPR {extent}")
            } else {
                format!("at FPR {each}")
            })
        });
        let is_partial = band.regions.iter().any(|it| it.leader.is_none());
        let rest = if is_partial { " Elsewhere these data cannot tell." } else { "" };
        match places {
            [Some(of_a), Some(of_b)] => format!("{a} is better {of_a}; {b} {of_b}.{rest}"),
            [Some(of_a), None] => format!("{a} is better {of_a}.{rest}"),
            [None, Some(of_b)] => format!("{b} is better {of_b}.{rest}"),
            [None, None] => format!("These data cannot tell {a} from {b} at any one FPR."),
        }
    }
}
