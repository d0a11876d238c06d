//! A simultaneous bootstrap band on the difference in TPR shows where one of two models is better.

use super::crossings::regions_json;
use super::pairs::pairs_in;
use crate::analyses::prelude::*;
use crate::metrics::terms::Terms;
use crate::model::context::FprGrid;
use crate::resample::count_table::CountTableJob;
use crate::resample::curves::{BOOTSTRAP, BandSettings, CurvesJob, VALUES_PER_DIFFERENCE};
use crate::resample::job::Either;
use crate::stats::band::{ClassSizes, half_widths};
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
    /// Each point has an FPR, the first model's smoothed TPR minus the second's, and the band's half-width.
    /// The points start where there are enough negatives.
    pub points: Vec<[f64; 3]>,
    /// A region has no leader where the band includes zero.
    pub regions: Vec<Region>,
    sizes: ClassSizes,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DifferenceView {
    verdict: String,
    method: String,
    /// The caveats say which FPRs were not compared, and how zooming has changed the band.
    caveats: Vec<String>,
}

impl Analysis for Difference {
    type Output = DifferenceBand;
    type View = DifferenceView;
    type Job = Either<CountTableJob, CurvesJob>;

    const RESAMPLED_BY: Option<OptionName> = Some(BOOTSTRAP);

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let band = BandSettings::of(context);
        pairs_in(context, scope).into_iter().map(|pair| Self { pair, band }).collect()
    }

    fn job(&self, rows: &RowEvaluation) -> Value<Option<Self::Job>> {
        Ok(Some(match CountTableJob::new(rows, self.pair, self.band) {
            Some(job) => Either::First(job),
            None => Either::Second(CurvesJob::new(rows, &self.pair, self.band)?),
        }))
    }

    fn compute(&self, _: &RowEvaluation, replicates: &[f64]) -> Value<DifferenceBand> {
        let sizes = ClassSizes { positives: replicates[0], negatives: replicates[1] };
        let gaps = Vec::from_iter(replicates.chunks(VALUES_PER_DIFFERENCE).map(|values| &values[2..]));
        let fprs = self.band.grid.points();
        let half_widths = half_widths(&fprs, gaps[0], &gaps[1..], sizes, self.band.level);
        let mut band = DifferenceBand { points: Vec::new(), regions: Vec::new(), sizes };
        for ((fpr, &gap), half) in fprs.into_iter().zip(gaps[0]).zip(half_widths) {
            let leader = half.filter(|&half| gap.abs() > half).map(|_| self.pair[usize::from(gap < 0.0)]);
            regions::extend(&mut band.regions, fpr, fpr, leader);
            band.points.extend(half.map(|half| [fpr, gap, half]));
        }
        Ok(band)
    }

    fn view(&self, band: &DifferenceBand, context: Context) -> DifferenceView {
        let terms = context.settings.terms;
        let names = self.pair.map(|model| context.short_name(model));
        let verdict = self.verdict(band, names, terms.fpr(), Voice::Screen);
        DifferenceView { verdict, method: self.method(terms), caveats: self.caveats(band, terms.fpr()) }
    }

    fn write(&self, band: Value<DifferenceBand>, context: Context, parts: &mut ReportParts) {
        let band = match band {
            Ok(band) => band,
            Err(why) => return parts.not_resampled(context, &self.pair, "band on their difference", why),
        };
        let DifferenceView { verdict, method, caveats } = self.view(&band, context);
        parts.pair(self.pair)["better"] = regions_json(&band.regions, context);
        parts.print(Section::Pair(self.pair), [&verdict, &method].into_iter().chain(&caveats));
        parts.methods.add(Section::Pair(self.pair), format!("the curves were compared by a {method}"));
        let names = self.pair.map(|model| context.short_name(model));
        let verdict = self.verdict(&band, names, context.settings.terms.fpr(), Voice::Paper);
        parts.results.add(Section::AllModels, verdict);
    }
}

impl Difference {
    pub fn method(&self, terms: Terms) -> String {
        let (BandSettings { resamples, seed, .. }, fprs) = (self.band, self.band.grid.points());
        let (fprs, resamples) = (range([fprs[0], fprs[FprGrid::POINTS - 1]], rate), count(resamples.into()));
        let source = format!("from {resamples} stratified bootstrap resamples with seed {seed}");
        format!("{} band, simultaneous over {} {fprs}, {source}.", level(self.band.level), terms.fpr())
    }

    fn caveats(&self, band: &DifferenceBand, fpr: &str) -> Vec<String> {
        let (negatives, lowest) = (count(band.sizes.negatives), rate(band.sizes.lowest_fpr()));
        let few = format!(
            "With {negatives} independent negative cases, the curves cannot be compared below {fpr} {lowest}."
        );
        let zoomed = "This band covers only the chosen range, so its width and its verdict can differ \
            from those for the whole curve. The confidence level holds only if the range was chosen beforehand.";
        let is_zoomed = self.band.grid != FprGrid { range: [0.0, 1.0], log: false };
        let caveats =
            [(band.points.len() < FprGrid::POINTS).then_some(few), is_zoomed.then(|| zoomed.into())];
        caveats.into_iter().flatten().collect()
    }

    fn verdict(&self, band: &DifferenceBand, [a, b]: [String; 2], fpr: &str, voice: Voice) -> String {
        let places = self.pair.map(|model| {
            let won = Vec::from_iter(band.regions.iter().filter(|region| region.leader == Some(model)));
            let extent = span(won.first()?.from, won.last()?.to);
            let each = listed(won.iter().map(|region| span(region.from, region.to)).collect());
            let (words, spans) = if won.len() > 4 { ("in parts of", extent) } else { ("at", each) };
            Some(format!("{words} {fpr} {spans}"))
        });
        let is_partial = band.regions.iter().any(|region| region.leader.is_none());
        let rest = if is_partial { " Elsewhere these data cannot tell them apart." } else { "" };
        let (opening, is) = if voice == Voice::Paper {
            ("By the simultaneous band, ", "had the higher curve")
        } else {
            ("", "is better")
        };
        match places {
            [Some(of_a), Some(of_b)] => format!("{opening}{a} {is} {of_a}; {b} {of_b}.{rest}"),
            [Some(of_a), None] => format!("{opening}{a} {is} {of_a}.{rest}"),
            [None, Some(of_b)] => format!("{opening}{b} {is} {of_b}.{rest}"),
            [None, None] => format!("These data cannot tell {a} from {b} at any one point of the curves."),
        }
    }
}
