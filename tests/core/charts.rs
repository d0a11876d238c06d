//! These tests draw the charts as SVG.

use super::given::*;
use crate::charts::kit::pen::{Frame, Pen};
use crate::export::figures::svg;
use crate::metrics::curve::CurveMetric;
use crate::model::score_axis::Scale;
use crate::model::settings::Settings;
use crate::model::threshold::Threshold;

pub const FRAME: Frame = Frame { width: 420.0, height: 400.0, ratio: 1.0, font: 13.0, dark: false };

/// `INSTA_UPDATE=always cargo test` renews the snapshots. Look at them before you commit.
#[cfg(not(target_arch = "wasm32"))]
mod snapshots {
    use super::super::scenes::Playback;
    use super::*;
    use crate::analyses::results::Answer;
    use crate::analyses::{Question, boundaries::Boundaries};
    use crate::charts::Chart;
    use crate::input::infer::Checks;
    use crate::learn::lab::{Design, Experiment};
    use crate::learn::learner::Learner;
    use crate::learn::plane::{Pattern, Plane};

    const PAYMENTS: &str = include_str!("../../www/samples/payments.csv");
    const THREE_CLASSES: &str = "label,cat,dog,fox\ncat,.7,.2,.1\ncat,.3,.5,.2\ndog,.1,.6,.3\n\
        dog,.4,.45,.15\nfox,.2,.1,.7\nfox,.5,.25,.25\n";
    const TEN: &str = "label,score\n1,.95\n1,.85\n1,.75\n1,.55\n1,.35\n0,.65\n0,.45\n0,.25\n0,.15\n0,.05\n";

    enum Source {
        /// The chart shows this file with the starting settings.
        Light(&'static str),
        /// The chart shows this file in the dark theme, on the rank scale.
        Dark(&'static str),
        /// The chart shows this file in a small frame, since each dash of a line is an element of its own.
        Small(&'static str),
        /// The chart shows the biopsies after a bootstrap and a validation.
        Resampled,
        /// The chart shows the twenty patients with their calibration and their zones.
        Risk,
        /// The chart shows the loans by this column.
        Grouped(&'static str),
        /// The chart shows the verdict on this file, with these options.
        Verdict(&'static str, &'static [(&'static str, &'static str)]),
        Lab(&'static str, &'static [Experiment]),
        /// The scene shows the twenty patients at this time.
        Moving(f64),
        /// The chart shows a tree on the simulated ring.
        Plane,
    }

    const fn estimate(design: Design) -> Experiment {
        Experiment::Estimate(Learner::Neighbours(1), design)
    }

    const ESTIMATES: &[Experiment] = &[estimate(Design::Training), estimate(Design::Stratified)];

    const SNAPSHOTS: &[(&str, &str, Source)] = &[
        ("dots", "scores", Source::Light(TWENTY)),
        ("histogram", "scores", Source::Dark(PAYMENTS)),
        ("roc", "roc", Source::Light(BIOPSIES)),
        ("pr", "pr", Source::Dark(TWENTY)),
        ("det", "det", Source::Light(BIOPSIES)),
        ("key", "key", Source::Light(BIOPSIES)),
        ("trace", "trace", Source::Light(TEN)),
        ("pairs", "pairs", Source::Light(TEN)),
        ("class_matrix", "class_matrix", Source::Small(THREE_CLASSES)),
        ("class_curves", "class_curves", Source::Small(THREE_CLASSES)),
        ("bands", "roc", Source::Resampled),
        ("difference", "difference", Source::Resampled),
        ("trade", "trade", Source::Resampled),
        ("held_out", "held_out", Source::Resampled),
        ("matrix", "matrix", Source::Resampled),
        ("gains", "gains", Source::Light(TWENTY)),
        ("lift", "lift", Source::Light(TWENTY)),
        ("calibration", "calibration", Source::Risk),
        ("decision_curve", "decision_curve", Source::Risk),
        ("recalibration", "recalibration", Source::Risk),
        ("zones", "zones", Source::Risk),
        ("essentials", "essentials", Source::Risk),
        ("groups", "groups", Source::Grouped("region")),
        ("group_trend", "group_trend", Source::Grouped("date:quarter")),
        ("group_roc", "group_roc", Source::Grouped("region")),
        ("group_calibration", "group_calibration", Source::Grouped("region")),
        (
            "verdict_roc",
            "verdict_roc",
            Source::Verdict(
                BIOPSIES,
                &[("baseline", "worst symmetry"), ("bootstrap", "200"), ("link", "worst symmetry=fpr")],
            ),
        ),
        ("verdict_pr", "verdict_pr", Source::Light(BIOPSIES)),
        (
            "verdict_ranks",
            "verdict_ranks",
            Source::Verdict(LOANS, &[("baseline", "old score"), ("where", "age<24"), ("figures", "figures")]),
        ),
        (
            "verdict_gains",
            "verdict_gains",
            Source::Verdict(
                ROLLOUT,
                &[
                    ("baseline", "current score"),
                    ("positive", "cancels"),
                    ("margin", "0.02"),
                    ("group", "plan"),
                    ("slices", ""),
                ],
            ),
        ),
        (
            "verdict_matrix",
            "verdict_matrix",
            Source::Verdict(include_str!("../cases/verdict/classes.csv"), &[("baseline", "current_pred")]),
        ),
        ("splits", "splits", Source::Lab(TEN, &[estimate(Design::Kfold)])),
        ("accuracies", "accuracies", Source::Lab(TWENTY, ESTIMATES)),
        ("boundary", "boundary", Source::Plane),
        ("scene_fall", "fall", Source::Moving(0.7)),
        ("scene_sort", "sort", Source::Moving(0.6)),
        ("scene_sweep", "sweep", Source::Moving(0.42)),
        ("scene_area", "area", Source::Moving(1.0)),
        ("scene_multiply", "multiply", Source::Moving(0.5)),
        ("scene_cost_line", "cost_line", Source::Moving(1.0)),
        ("scene_resample", "resample", Source::Moving(0.3)),
        ("scene_deal", "deal", Source::Moving(0.5)),
        ("recalls", "recalls", Source::Lab(TWENTY, ESTIMATES)),
        ("learning", "learning", Source::Lab(TWENTY, &[Experiment::Learning(Learner::Neighbours(1))])),
    ];

    fn reported(chart: Chart, text: &str, options: &[(&str, &str)]) -> String {
        let mut session = open(text);
        let run = session
            .run(
                &[],
                &Vec::from_iter(options.iter().map(|&(name, value)| (name.into(), Some(value.into())))),
                Checks::Run,
            )
            .unwrap();
        svg(chart, scene(session.evaluation().unwrap(), &run.settings, &run.answers), FRAME)
    }

    fn draw(chart: Chart, source: &Source) -> String {
        match *source {
            Source::Light(text) | Source::Dark(text) => {
                let (evaluation, dark) = (evaluate(text), matches!(source, Source::Dark(_)));
                let scale = if dark { Scale::Rank } else { Scale::Score };
                let settings = Settings { scale, ..Settings::starting(&evaluation) };
                svg(chart, scene(&evaluation, &settings, &[]), Frame { dark, ..FRAME })
            }
            Source::Small(text) => {
                let (evaluation, frame) =
                    (evaluate(text), Frame { width: 240.0, height: 240.0, font: 11.0, ..FRAME });
                svg(chart, scene(&evaluation, &Settings::starting(&evaluation), &[]), frame)
            }
            Source::Resampled => reported(
                chart,
                BIOPSIES,
                &[("goal", "youden"), ("bootstrap", "200"), ("validate", "kfold"), ("log-fpr", "")],
            ),
            Source::Risk => reported(
                chart,
                TWENTY,
                &[("calibration", ""), ("recalibrate", ""), ("rule-out", "0.9"), ("rule-in", "0.9")],
            ),
            Source::Grouped(column) => {
                reported(chart, LOANS, &[("group", column), ("where", "age<26"), ("threshold", "0.3")])
            }
            Source::Verdict(text, options) => reported(chart, text, options),
            Source::Moving(time) => Playback::new(chart, &evaluate(TWENTY), time).svg(),
            Source::Plane => {
                let plane = Plane::simulated(Pattern::Ring, 1);
                let question = Boundaries { plane, learners: vec![Learner::Tree(1)], counts_training: false };
                let evaluation = question.evaluation(&question.train().unwrap());
                let answers = [Answer::with_output(Question::Boundaries(question.clone()), question.train())];
                svg(chart, scene(&evaluation, &Settings::starting(&evaluation), &answers), FRAME)
            }
            Source::Lab(text, experiments) => {
                let rows = evaluate_rows(text);
                let answer =
                    |experiment: &Experiment| Answer::new(lab_question(experiment.clone(), 1), &rows, None);
                let answers = Vec::from_iter(experiments.iter().map(answer));
                svg(chart, scene(&rows.evaluation, &Settings::starting(&rows.evaluation), &answers), FRAME)
            }
        }
    }

    #[check]
    fn charts_match_their_snapshots() {
        for (name, id, source) in SNAPSHOTS {
            let drawn = draw(chart(id), source);
            assert!(drawn.contains("<text"), "{name} is blank");
            insta::with_settings!({ prepend_module_to_snapshot => false }, {
                insta::assert_binary_snapshot!(&format!("{name}.svg"), drawn.into_bytes());
            });
        }
    }

    #[check]
    fn every_chart_has_a_snapshot() {
        for chart in Chart::all() {
            assert!(SNAPSHOTS.iter().any(|(_, id, _)| *id == chart.id), "Add {} to SNAPSHOTS.", chart.id);
        }
    }
}

fn longest_line(drawn: &str) -> Vec<(i32, i32)> {
    let points = drawn
        .split("<polyline")
        .skip(1)
        .map(|rest| rest.split("points=\"").nth(1).unwrap().split('"').next().unwrap())
        .max_by_key(|path| path.len());
    let pairs = points.unwrap().split_whitespace().map(|pair| pair.split_once(',').unwrap());
    pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
}

#[check]
fn a_long_curve_is_thinned_but_keeps_its_area() {
    let scores: Vec<f64> =
        (0..30_000).map(|row| f64::from(row * 7919 % 30_011) / 30_011.0 + f64::from(row % 2) * 0.3).collect();
    let evaluation = Rows::plain((0..30_000).map(|row| (row % 2) as u16).collect(), scores).evaluation();
    let (settings, model) = (Settings::starting(&evaluation), &evaluation.summary.models[0]);
    for (chart, area) in
        [(chart("roc"), &model.auc), (chart("pr"), model.curve_metric(CurveMetric::AveragePrecision))]
    {
        let line = longest_line(&svg(chart, scene(&evaluation, &settings, &[]), FRAME));
        assert!(line.len() < 4000, "{} vertices", line.len());
        let (side, top) =
            (line[line.len() - 1].0 - line[0].0, line.iter().map(|point| point.1).min().unwrap());
        let above = line
            .windows(2)
            .map(|pair| f64::from((pair[1].0 - pair[0].0) * (pair[0].1 + pair[1].1 - 2 * top)) / 2.0);
        assert!((1.0 - above.sum::<f64>() / f64::from(side * side) - area.value.unwrap()).abs() < 0.002);
    }
}

pub fn circle_centres(drawn: &str) -> Vec<(i32, i32)> {
    let centre = |rest: &str| {
        let (x, rest) = rest.split_once("\" cy=\"").unwrap();
        (x.parse().unwrap(), rest.split('"').next().unwrap().parse().unwrap())
    };
    drawn.split("<circle cx=\"").skip(1).map(centre).collect()
}

#[check]
fn any_rows_draw_inside_the_frame_and_any_place_can_be_hit() {
    for_all(60, (any_rows(), 0..40usize), |(rows, step)| {
        let evaluation = rows.evaluation();
        let (mut settings, sweep) = (Settings::starting(&evaluation), &evaluation.sweeps[0]);
        settings.models[0].threshold = Threshold::at(sweep, step.min(sweep.last()));
        settings.scale = if step % 2 == 0 { Scale::Score } else { Scale::Rank };
        let scene = scene(&evaluation, &settings, &[]);
        let c = scene.selected().confusion;
        // A curve has a circle at its operating point whenever that point is defined.
        for (chart, needs_circle) in [
            (chart("scores"), c.total() > 0.0),
            (chart("roc"), sweep.both_classes().is_ok()),
            (chart("det"), sweep.both_classes().is_ok()),
            (chart("pr"), c.positives() > 0.0 && c.predicted_positives() > 0.0),
        ] {
            let centres = circle_centres(&svg(chart, scene, Frame { height: 440.0, ..FRAME }));
            assert!(!needs_circle || !centres.is_empty(), "{} has no circle", chart.id);
            for (x, y) in centres {
                assert!((1..4 * 420).contains(&x) && (1..4 * 440).contains(&y), "{} {x} {y}", chart.id);
            }
            let far_away = (chart.hit)(FRAME, scene, (-50.0, 900.0), true);
            assert!(!needs_circle || far_away.is_some(), "a drag lost its hold on {}", chart.id);
            assert!(far_away.is_none_or(|hit| hit.step <= sweep.last()));
        }
    });
}

#[check]
fn a_press_on_the_drawn_operating_point_hits_its_step() {
    let evaluation = evaluate(TWENTY);
    let (mut settings, sweep) = (Settings::starting(&evaluation), &evaluation.sweeps[0]);
    for step in 1..=sweep.last() {
        settings.models[0].threshold = Threshold::at(sweep, step);
        let scene = scene(&evaluation, &settings, &[]);
        for chart in ["roc", "pr", "gains"].map(chart) {
            // A figure has a caption, which moves the plot. So only the overlay is drawn here.
            let mut drawn = String::new();
            let mut backend = plotters::backend::SVGBackend::with_string(&mut drawn, (4 * 420, 4 * 440));
            (chart.overlay)(&mut Pen::new(&mut backend, FRAME), scene);
            drop(backend);
            let (x, y) = circle_centres(&drawn)[0];
            let hit = (chart.hit)(FRAME, scene, (f64::from(x) / 4.0, f64::from(y) / 4.0), false).unwrap();
            assert_eq!((hit.model, hit.step, hit.is_held), (0, step, true), "{}", chart.id);
        }
    }
}

#[check]
fn markup_in_a_name_stays_text() {
    let evaluation = evaluate("label,<b>&\u{7}x\n1,0.9\n0,0.2\n");
    let drawn = svg(chart("roc"), scene(&evaluation, &Settings::starting(&evaluation), &[]), FRAME);
    assert!(drawn.contains("&lt;b&gt;&amp; x") && !drawn.contains("<b>") && !drawn.contains('\u{7}'));
}
