//! Charts as SVG. `INSTA_UPDATE=always cargo test` renews the snapshots; look at them before you commit.

use super::given::*;
use crate::plot::pen::Frame;
use crate::plot::{Chart, Scene, svg};
use crate::report::axis::Scale;
use crate::report::threshold::Threshold;
use crate::report::view::View;

pub const FRAME: Frame = Frame { width: 420.0, height: 400.0, ratio: 1.0, font: 13.0, dark: false };

#[cfg(not(target_arch = "wasm32"))]
#[check]
fn snapshots() {
    for (name, text, chart, dark) in [
        ("dots", TWENTY, Chart::Scores, false),
        ("histogram", include_str!("../../www/samples/payments.csv"), Chart::Scores, true),
        ("roc", BIOPSIES, Chart::Roc, false),
        ("pr", TWENTY, Chart::Pr, true),
    ] {
        let analysis = analyse(text);
        let view = View { scale: if dark { Scale::Rank } else { Scale::Score }, ..View::starting(&analysis) };
        let drawn = svg::render(
            &chart,
            Scene { analysis: &analysis, view: &view, findings: &Default::default() },
            Frame { dark, ..FRAME },
        );
        assert_snapshot(name, drawn);
    }
}

#[cfg(not(target_arch = "wasm32"))]
#[check]
fn snapshots_with_findings() {
    use crate::report::dossier::Dossier;
    use crate::report::options::Options;
    let options =
        serde_json::json!({ "goal": "youden", "bootstrap": "200", "validate": "kfold", "log_fpr": true });
    let (study, options): (_, Options) = (study(BIOPSIES), serde_json::from_value(options).unwrap());
    let view = options.view(&study.analysis).unwrap();
    let mut dossier = Dossier::new(&study, &view, Default::default());
    dossier.resample(&options);
    let scene = Scene { analysis: &study.analysis, view: &view, findings: &dossier.findings };
    for (name, chart) in [
        ("bands", Chart::Roc),
        ("difference", Chart::Difference),
        ("trade", Chart::Trade),
        ("held_out", Chart::HeldOut),
        ("matrix", Chart::Matrix),
    ] {
        assert_snapshot(name, svg::render(&chart, scene, FRAME));
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn assert_snapshot(name: &str, drawn: String) {
    insta::with_settings!({ prepend_module_to_snapshot => false }, {
        insta::assert_binary_snapshot!(&format!("{name}.svg"), drawn.into_bytes());
    });
}

/// The vertices of the longest line.
fn longest_line(drawn: &str) -> Vec<(i32, i32)> {
    let points = drawn
        .split("points=\"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap())
        .max_by_key(|it| it.len());
    let pairs = points.unwrap().split_whitespace().map(|pair| pair.split_once(',').unwrap());
    pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
}

#[check]
fn a_long_curve_is_thinned_but_keeps_its_area() {
    let scores: Vec<f64> =
        (0..30_000).map(|row| f64::from(row * 7919 % 30_011) / 30_011.0 + f64::from(row % 2) * 0.3).collect();
    let analysis = Rows::plain((0..30_000).map(|row| (row % 2) as u8).collect(), scores).analysis();
    let (view, model) = (View::starting(&analysis), &analysis.summary.models[0]);
    for (chart, area) in [(Chart::Roc, &model.auc), (Chart::Pr, &model.average_precision)] {
        let line = longest_line(&svg::render(
            &chart,
            Scene { analysis: &analysis, view: &view, findings: &Default::default() },
            FRAME,
        ));
        assert!(line.len() < 4000, "{} vertices", line.len());
        let (side, top) =
            (line[line.len() - 1].0 - line[0].0, line.iter().map(|point| point.1).min().unwrap());
        let above = line
            .windows(2)
            .map(|pair| f64::from((pair[1].0 - pair[0].0) * (pair[0].1 + pair[1].1 - 2 * top)) / 2.0);
        assert!((1.0 - above.sum::<f64>() / f64::from(side * side) - area.value.unwrap()).abs() < 0.002);
    }
}

#[check]
fn any_rows_draw_inside_the_frame_and_any_place_can_be_hit() {
    for_all(60, (any_rows(), 0..40usize), |(rows, step)| {
        let analysis = rows.analysis();
        let (mut view, sweep) = (View::starting(&analysis), &analysis.sweeps[0]);
        view.models[0].threshold = Threshold::at(sweep, step.min(sweep.last()));
        view.scale = if step % 2 == 0 { Scale::Score } else { Scale::Rank };
        let scene = Scene { analysis: &analysis, view: &view, findings: &Default::default() };
        for chart in [Chart::Scores, Chart::Roc, Chart::Pr] {
            for rest in svg::render(&chart, scene, FRAME).split("<circle cx=\"").skip(1) {
                assert!((1..4 * 420).contains(&rest.split('"').next().unwrap().parse().unwrap()));
            }
            assert!(chart.hit(FRAME, scene, (-50.0, 900.0), true).is_none_or(|hit| hit.step <= sweep.last()));
        }
    });
}

#[check]
fn markup_in_a_name_stays_text() {
    let analysis = analyse("label,<b>&\u{7}x\n1,0.9\n0,0.2\n");
    let drawn = svg::render(
        &Chart::Roc,
        Scene { analysis: &analysis, view: &View::starting(&analysis), findings: &Default::default() },
        FRAME,
    );
    assert!(drawn.contains("&lt;b&gt;&amp; x") && !drawn.contains("<b>") && !drawn.contains('\u{7}'));
}
