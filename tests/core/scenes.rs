//! These tests draw the lessons' scenes as SVG, at any time. Their snapshots are in charts.rs.

use std::collections::HashMap;

use super::charts::{FRAME, circle_centres};
use super::given::*;
use crate::charts::Chart;
use crate::charts::kit::motion::{Moment, Timeline};
use crate::charts::kit::scene::Scene;
use crate::export::figures::screen_svg;
use crate::model::evaluation::Evaluation;
use crate::model::settings::Settings;
use crate::model::threshold::Threshold;
use crate::stats::confusion::Cells;
use crate::stats::random::stream;

/// A playback stands at one time, with the threshold where the page would have put it.
pub struct Playback<'a> {
    chart: Chart,
    evaluation: &'a Evaluation,
    settings: Settings,
    moment: Moment,
}

impl<'a> Playback<'a> {
    pub fn new(chart: Chart, evaluation: &'a Evaluation, time: f64) -> Self {
        let (settings, moment) = (Settings::starting(evaluation), Moment { time, ..Moment::default() });
        let mut playback = Self { chart, evaluation, settings, moment };
        if let Some(step) = (chart.motion.unwrap().step_at)(playback.scene(), time) {
            playback.settings.models[0].threshold = Threshold::at(&evaluation.sweeps[0], step);
        }
        playback
    }

    fn scene(&self) -> Scene<'_> {
        Scene { moment: &self.moment, ..scene(self.evaluation, &self.settings, &[]) }
    }

    pub fn svg(&self) -> String {
        screen_svg(self.chart, self.scene(), FRAME)
    }

    fn timeline(&self) -> Timeline {
        (self.chart.motion.unwrap().timeline)(self.scene())
    }

    fn variables(&self) -> HashMap<String, String> {
        self.timeline().variables.into_iter().collect()
    }

    /// Returns the dot that a pointer finds at each circle, with that circle's place.
    fn dots(&self) -> Vec<(usize, (i32, i32))> {
        let dot_at = |(x, y)| {
            (self.chart.motion.unwrap().dot_at)(FRAME, self.scene(), (f64::from(x) / 4.0, f64::from(y) / 4.0))
        };
        circle_centres(&self.svg()).into_iter().filter_map(|at| Some((dot_at(at)?, at))).collect()
    }
}

fn scenes() -> Vec<Chart> {
    Chart::all().into_iter().filter(|chart| chart.motion.is_some()).collect()
}

#[check]
fn any_rows_draw_inside_the_frame_at_any_time() {
    for_all(40, (any_rows(), 0..=100u32), |(rows, hundredths)| {
        let (evaluation, time) = (rows.evaluation(), f64::from(hundredths) / 100.0);
        for chart in scenes() {
            let playback = Playback::new(chart, &evaluation, time);
            let (centres, has_dots) =
                (circle_centres(&playback.svg()), evaluation.sweeps[0].both_classes().is_ok());
            assert_eq!(centres.len() >= 2, has_dots, "{}", chart.id);
            assert!(
                centres.iter().all(|(x, y)| (1..4 * 420).contains(x) && (1..4 * 400).contains(y)),
                "{}",
                chart.id
            );
            assert!(!has_dots || (playback.timeline().time - time).abs() < 1e-9, "{}", chart.id);
            assert!(!(chart.describe)(playback.scene()).contains("NaN"), "{}", chart.id);
        }
    });
}

#[check]
fn every_scene_moves_and_ends_with_each_case_in_two_places() {
    let twenty = evaluate(TWENTY);
    for chart in scenes() {
        let [start, middle, end] = [0.0, 0.45, 1.0].map(|time| Playback::new(chart, &twenty, time));
        assert!(start.svg() != middle.svg() && middle.svg() != end.svg(), "{}", chart.id);
        let places = |id: usize| end.dots().iter().filter(|dot| dot.0 == id).count();
        let least = if ["fall", "resample"].contains(&chart.id) { 1 } else { 2 };
        assert!([0, 7, 8, 19].into_iter().all(|id| places(id) >= least), "{}", chart.id);
    }
}

#[check]
fn a_pointed_dot_is_named_and_ringed_wherever_it_is() {
    let twenty = evaluate(TWENTY);
    let mut playback = Playback::new(chart("sort"), &twenty, 1.0);
    let own = Vec::from_iter(playback.dots().into_iter().filter(|dot| dot.0 == 2).map(|dot| dot.1));
    playback.moment.pointed = Some(2);
    assert_eq!((own.len(), &circle_centres(&playback.svg())[40..]), (2, &own[..]));
    assert!(playback.svg().contains("healthy, score 0.85"));
}

#[check]
fn tied_cases_lie_on_a_diagonal() {
    let twenty = evaluate(TWENTY);
    let dots = Playback::new(chart("sweep"), &twenty, 1.0).dots();
    let [(x, y), (next_x, next_y)] = [7, 8].map(|id| dots.iter().rfind(|dot| dot.0 == id).unwrap().1);
    assert!(next_x > x && next_y < y);
    let caption = Playback::new(chart("sweep"), &twenty, 8.0 / 18.0).timeline().caption;
    assert_eq!(caption, "1 sick and 1 healthy: diagonal. TPR 75.0%, FPR 25.0%");
}

#[check]
fn a_threshold_sets_the_time_of_a_sweep_and_that_time_gives_it_back() {
    for evaluation in [evaluate(TWENTY), binormal(&mut stream(1, 0), [40, 3000], 0.8).evaluation()] {
        let (mut playback, sweep) = (Playback::new(chart("sweep"), &evaluation, 0.0), &evaluation.sweeps[0]);
        for step in (0..sweep.last()).step_by(1 + sweep.last() / 100).chain([sweep.last()]) {
            playback.settings.models[0].threshold = Threshold::at(sweep, step);
            let found = (playback.chart.motion.unwrap().step_at)(playback.scene(), playback.timeline().time);
            assert_eq!(found, Some(step));
        }
    }
}

#[check]
fn a_large_file_shows_a_sample_of_dots_with_the_numbers_of_all_rows() {
    let evaluation = binormal(&mut stream(1, 0), [300, 29_700], 0.8).evaluation();
    let (playback, auc) =
        (Playback::new(chart("area"), &evaluation, 1.0), &evaluation.summary.models[0].auc.text);
    let Timeline { caption, note, .. } = playback.timeline();
    assert!(caption.ends_with(&format!("of 8,910,000 pairs in order: AUC {auc}")), "{caption}");
    let (positive, negative) = (&evaluation.summary.positive_noun, &evaluation.summary.negative_noun);
    assert!(note.unwrap().contains(&format!("a seeded sample of 40 {positive} and 160 {negative} cases.")));
    assert_eq!(circle_centres(&playback.svg()).len(), 2 * 200);
    assert_eq!(Playback::new(chart("area"), &evaluate(TWENTY), 1.0).timeline().note, None);
}

/// At 0.5, the twenty patients have TP 6, FN 2, FP 4 and TN 8.
#[check]
fn sixteen_times_the_negatives_keep_the_rates_and_lower_the_precision() {
    let twenty = evaluate(TWENTY);
    let playback = Playback::new(chart("multiply"), &twenty, 1.0);
    let found = ["fp", "tn", "fpr", "prevalence", "precision", "precision_worked"]
        .map(|name| playback.variables()[name].clone());
    assert_eq!(found, ["64", "128", "33.3%", "4.0%", "8.6%", "6 / (6 + 64)"]);
    // The lanes have the twenty patients, and the curve has its operating point.
    assert_eq!(circle_centres(&playback.svg()).len(), 200 + 20 + 1);
}

/// One false negative and four false positives, at 0.45, cost 11. Every other threshold costs at least 12.
#[check]
fn the_cost_line_stops_at_the_cheapest_threshold() {
    let twenty = evaluate(TWENTY);
    let captions = [0.5, 1.0].map(|time| {
        let mut playback = Playback::new(chart("cost_line"), &twenty, time);
        playback.settings.params.costs = Cells::new(0.0, 3.0, 2.0, 0.0);
        assert_eq!(playback.variables()["slope"], "1");
        playback.timeline().caption
    });
    assert!(captions[0].starts_with("The line costs 0.275 "));
    assert_eq!(captions[1], "Lowest cost: 0.55 for each case, at the threshold 0.45");
}

#[check]
fn a_bootstrap_sample_has_the_auc_of_the_dots_that_it_shows() {
    let twenty = evaluate(TWENTY);
    let mut cases = Vec::from_iter(
        TWENTY
            .lines()
            .skip(1)
            .map(|line| line.split_once(',').unwrap())
            .map(|(class, score)| (score.parse::<f64>().unwrap(), class == "sick")),
    );
    cases.sort_by(|a, b| b.partial_cmp(a).unwrap());
    for beat in 1..4 {
        let playback = Playback::new(chart("resample"), &twenty, f64::from(beat) / 10.0);
        let drawn = Vec::from_iter(playback.dots()[20..].iter().map(|dot| cases[dot.0]));
        let [sick, healthy] = [true, false]
            .map(|is| Vec::from_iter(drawn.iter().filter(|case| case.1 == is).map(|case| case.0)));
        let in_order: f64 = sick
            .iter()
            .flat_map(|a| healthy.iter().map(move |b| f64::from(a > b) + f64::from(a == b) / 2.0))
            .sum();
        assert_eq!((sick.len(), healthy.len()), (8, 12));
        assert!(playback.timeline().caption.contains(&format!("AUC {:.3}.", in_order / 96.0)));
    }
}

#[check]
fn each_fold_gets_four_of_the_twenty_patients() {
    let mut sizes = [0; 5];
    for (x, _) in &circle_centres(&Playback::new(chart("deal"), &evaluate(TWENTY), 1.0).svg())[20..] {
        sizes[*x as usize / (4 * 420 / 5)] += 1;
    }
    assert_eq!(sizes, [4; 5]);
}

#[check]
fn a_small_table_of_counts_has_one_dot_for_each_case() {
    let evaluation = evaluate("label,score,count\n1,0.9,5\n0,0.9,1\n1,0.2,2\n0,0.2,30\n");
    let playback = Playback::new(chart("sweep"), &evaluation, 0.0);
    let places = std::collections::HashSet::<_>::from_iter(circle_centres(&playback.svg()));
    // The start of the curve is a circle too.
    assert_eq!((places.len(), playback.timeline().note), (38 + 1, None));
}
