//! This is the table of the command's options, to which each analysis adds its own. Their names are promised.

use crate::analyses::DEFINITIONS;
use crate::charts::Chart;
use crate::export::markup::Markup;
use crate::export::requirements;
use crate::export::script::Language;
use crate::input::cell::{Cell, DecimalMark};
use crate::input::choices::{ChosenRole, Risk, Role};
use crate::input::filter::Filter;
use crate::metrics::goal::{Aim, Goal};
use crate::metrics::params::MetricParams;
use crate::metrics::terms::Terms;
use crate::model::bounds::{self, BETA, Bounds, COST, SEED, SHARE, WEIGHT};
use crate::model::call::{Call, GOAL, GivenThreshold, OptionName, PRESPECIFIED};
use crate::model::manuscript::FigureTitle;
use crate::model::matrix_layout::MatrixLayout;
use crate::model::option::{CommandOption, Parsed, add, entries, named, option, set, written};
use crate::model::settings::ThresholdLink;
use crate::model::threshold::Threshold;
use crate::stats::confusion::Cells;
use crate::stats::interval::IntervalMethod;
use crate::text::numbers::plain;
use crate::text::words::shortened;

const UNPAIRED: OptionName = OptionName("unpaired");
const JSON: OptionName = OptionName("json");
const PARAGRAPH: OptionName = OptionName("paragraph");
const ESTIMATES: OptionName = OptionName("estimates");
pub const ALL_METRICS: OptionName = OptionName("all-metrics");
const DECISION: OptionName = OptionName("decision");
const SCRIPT: OptionName = OptionName("script");

macro_rules! role {
    ($name:literal, $role:ident, $help:literal) => {
        option($name, "COL", $help)
            .repeated()
            .read(|call, column| {
                add(&mut call.choices.roles, ChosenRole { column: column.into(), role: Role::$role })
            })
            .write(|call| columns(call, Role::$role).collect())
    };
}

const READING: &[CommandOption] = &[
    role!("label", Label, "the column of true classes, or a condition such as 'rating>=4' or 'answer==gold'").common(),
    option("positive", "VALUE", "the positive class")
        .read(|call, text| set(&mut call.choices.positive, text.to_string()))
        .write(|call| written(&call.choices.positive))
        .common(),
    option("score", "COL", "a model; given any, only those, in that order")
        .once_for_each(|text| Some(text))
        .read(|call, text| add(&mut call.choices.only, text))
        .common(),
    option("lower", "COL", "a model in which lower means positive")
        .once_for_each(|text| Some(text))
        .read(|call, text| add(&mut call.choices.only, text).and(add(&mut call.choices.lower, text)))
        .common(),
    role!("count", Count, "how many cases each row stands for"),
    role!("weight", Weight, "each row's weight"),
    role!("fold", Fold, "each row's fold"),
    // Several columns of one file are an ID only if --role says so, since a second --id is more often a mistake.
    role!("id", Id, "each row's id").write(|call| columns(call, Role::Id).filter(|_| !has_several_ids(call)).collect()),
    role!("predicted", Prediction, "a predicted class"),
    role!("model", Model, "the column that names stacked models"),
    role!("ignore", Unused, "a column to ignore"),
    option("role", "ROLE=COL", "any role, such as score=COL to add a model")
        .repeated()
        .read(|call, text| {
            let wanted = "ROLE=COLUMN, where ROLE is one of label, count, weight, fold, repeat, id, prediction, model, \
                unused, score, confidence";
            let (role, column) = text.split_once('=').ok_or(wanted)?;
            add(&mut call.choices.roles, ChosenRole { column: column.into(), role: named(role, wanted)? })
        })
        .write(|call| {
            let ids = has_several_ids(call).then_some(Role::Id);
            let roles = [Role::Score, Role::Confidence, Role::Repeat].into_iter().chain(ids);
            roles.flat_map(|role| columns(call, role).map(move |column| format!("{}={column}", written(role)[0]))).collect()
        }),
    option("reverse", "MODEL", "lower means positive in it; the other models stay")
        .repeated()
        .read(|call, text| add(&mut call.choices.lower, text))
        .write(|call| call.choices.lower.clone()),
    option("higher", "MODEL", "higher means positive in it, whatever its name or its AUC suggests")
        .repeated()
        .read(|call, text| add(&mut call.choices.higher, text))
        .write(|call| call.choices.higher.clone()),
    option("order", "COL=A,B,C", "a column of words as a score, from lowest to highest;\nfor the label, the classes of numbered score columns")
        .once_for_each(|text| text.split('=').next())
        .read(|call, text| {
            let (column, words) = text.split_once('=').ok_or("like risk=low,medium,high")?;
            // A bar separates words that have commas in them.
            let words = words.split(if words.contains('|') { '|' } else { ',' }).map(String::from);
            add(&mut call.choices.orders, (column.into(), words.collect()))
        })
        .write(|call| {
            let joined = |words: &[String]| words.join(if words.concat().contains(',') { "|" } else { "," });
            call.choices.orders.iter().map(|(column, words)| format!("{column}={}", joined(words))).collect()
        }),
    option("missing", "VALUE", "a label or score that means unknown, or COL=NUMBER for one score; its rows are left out")
        .repeated()
        .read(|call, text| add(&mut call.choices.missing, text))
        .write(|call| call.choices.missing.clone()),
    option("where", "COL=V", "keep only these rows; also !=, <, <=, > and >=, and A|B for either value;\nwrite \\| for a bar within a value")
        .repeated()
        .read(|call, text| add(&mut call.choices.filters, Filter::parse(text).ok_or("like region=south or amount>=15")?))
        .write(|call| call.choices.filters.iter().map(Filter::typed).collect())
        .common(),
    option("all-splits", "", "do not leave out the training rows that a column marks")
        .read(|call, _| set(&mut call.choices.all_splits, true))
        .write(|call| written(call.choices.all_splits)),
    option("multi-label", "", "pair each column of truth with the scores named after it; --label opens one")
        .read(|call, _| set(&mut call.choices.multi_label, true))
        .write(|call| written(call.choices.multi_label))
        .only_if(|call| call.choices.only.is_empty(), "finds the scores by their names, so it takes no --score or --lower"),
    UNPAIRED.option("", "compare the models as if on different cases")
        .read(|call, _| set(&mut call.choices.paired, false))
        .write(|call| written(call.choices.paired == Some(false))),
    option("paired", "", "files with sorted labels hold the same cases, in the same order")
        .read(|call, _| set(&mut call.choices.paired, true))
        .write(|call| written(call.choices.paired == Some(true)))
        .only_if(|call| !call.has(UNPAIRED), "or --unpaired may be given, not both"),
    option("remove", "MODEL", "leave a model out")
        .repeated()
        .read(|call, text| add(&mut call.choices.removed, text))
        .write(|call| call.choices.removed.clone()),
    option("name", "TEXT", "rename the models, once for each")
        .once_for_each(|text| Some(text))
        .read(|call, text| add(&mut call.names, text))
        .write(|call| call.names.clone())
        .for_two_classes(),
    option("decimal", "comma|point", "the decimal mark, where 1,234 could be either")
        .read(|call, text| set(&mut call.choices.decimal, named::<DecimalMark>(text, "comma or point")?))
        .write(|call| written(call.choices.decimal)),
    option("sheet", "[FILE:]NAME", "a workbook's sheet, or a table in a NumPy or R file").once_for_each(|text| Some(text.rsplit_once(':').map_or("", |(file, _)| file)))
        .write(|call| call.sheets.clone()),
    option("accept", "RISK", "go on with missing-shards, or trust the row-order of sorted scores")
        .repeated()
        .read(|call, text| add(&mut call.choices.accepted, named::<Risk>(text, "missing-shards or row-order")?))
        .write(|call| call.choices.accepted.iter().flat_map(written).collect()),
    option("skip-bad-rows", "", "leave out unreadable rows, with a warning")
        .read(|call, _| set(&mut call.choices.skip_bad_rows, true))
        .write(|call| written(call.choices.skip_bad_rows)),
];

const THRESHOLD: &[CommandOption] = &[
    option(
        "threshold",
        "T",
        "a number, none, default or goal, for all models or once for each; write -1 as --threshold=-1\n\
         (the default is that of the file's predictions, 0 for logits, 0.5 for scores from 0 to 1, else Youden's point)",
    )
    .repeated()
        .read(|call, text| add(&mut call.thresholds, GivenThreshold::parse(text).ok_or("a number, none, default or goal")?))
    .write(|call| call.thresholds.iter().map(|threshold| threshold.text().into()).collect())
    .only_if(
        |call| call.has(GOAL) == call.thresholds.contains(&GivenThreshold::Goal),
        "or --goal may be given, not both, unless the models that follow the goal have --threshold goal",
    ).scripted()
    .for_two_classes()
    .common(),
    option("pin", "MODEL=T", "one model's prespecified threshold, which --goal and --threshold leave alone")
        .once_for_each(|text| Some(text.rsplit_once('=')?.0))
        .read(|call, text| {
            let pinned =
                text.rsplit_once('=').and_then(|(name, value)| Some((name.into(), Threshold::typed(value)?)));
            add(&mut call.pinned, pinned.ok_or("a model's name and a number, such as forest=0.3")?)
        })
        .write(|call| {
            call.pinned.iter().map(|(name, threshold)| format!("{name}={}", threshold.text())).collect()
        }).scripted()
        .for_two_classes(),
    option("link", "MODEL=RATE", "give the other models this one's fpr, tpr, flagged (selection rate) or score")
        .read(|call, text| {
            let wanted = "a model's name and one of fpr, tpr, flagged and score, such as forest=fpr";
            let (name, link) = text.rsplit_once('=').ok_or(wanted)?;
            set(&mut call.settings.link, named::<ThresholdLink>(link, wanted)?).and(set(&mut call.lead, name.to_string()))
        })
        .write(|call| call.lead.iter().zip(written(call.settings.link)).map(|(name, link)| format!("{name}={link}")).collect())
        .for_two_classes(),
    GOAL.option("G", GOALS)
        .read(read_goal)
        .write(|call| {
            let Goal { aim, bound, .. } = call.settings.goal;
            let name = written(call.has(GOAL).then_some(aim)).into_iter();
            name.map(|name| if aim.has_bound() { format!("{name}={}", plain(bound)) } else { name }).collect()
        })
        .for_two_classes()
        .common(),
    option("assure", "C", "meet a goal for TPR, FPR or specificity on new cases, with confidence C")
        .read(|call, text| set(&mut call.settings.goal.assure, SHARE.parse(text)?))
        .write(|call| written(call.settings.goal.assure))
        .only_if(
            |call| call.has(GOAL) && call.settings.goal.aim.can_be_assured(),
            "needs --goal min-tpr=X, max-fpr=X or min-specificity=X",
        ),
    option("costs", "CELLS", "the cost of each cell, or its column: tp=0,fn=amount,fp=1,tn=0")
        .read(|call, text| {
            let (costs, columns) = read_cells(text, MetricParams::default().costs, COST)?;
            set(&mut call.settings.params.costs, costs).and(set(&mut call.choices.cost_columns, columns))
        })
        .write(|call| write_cells(call.settings.params.costs, call.choices.cost_columns.clone()))
        .for_two_classes(),
    option("cell-weights", "CELLS", "the weights of weighted accuracy, such as tp=2,fn=1,fp=1,tn=0")
        .read(|call, text| {
            let (weights, columns) = read_cells(text, MetricParams::default().weights, WEIGHT)?;
            let are_numbers = columns == Cells::default();
            let weights = are_numbers.then_some(weights).ok_or_else(|| wanted_cells(WEIGHT))?;
            set(&mut call.settings.params.weights, weights)
        })
        .write(|call| write_cells(call.settings.params.weights, Cells::default()))
        .for_two_classes(),
    option("prevalence", "P", "assume this share of positives")
        .read(|call, text| set(&mut call.settings.params.prevalence, SHARE.parse(text)?))
        .write(|call| written(call.settings.params.prevalence))
        .for_two_classes(),
    option("beta", "B", "the beta of F-beta (2)")
        .read(|call, text| set(&mut call.settings.params.beta, BETA.parse(text)?))
        .write(|call| written(call.settings.params.beta)),
];

const UNCERTAINTY: &[CommandOption] = &[
    option("level", "L", "the confidence level of every interval (0.95)")
        .read(|call, text| set(&mut call.settings.level, SHARE.parse(text)?))
        .write(|call| written(call.settings.level))
        .scripted(),
    option("interval", "METHOD", "for proportions: wilson, or exact (Clopper-Pearson)")
        .read(|call, text| {
            set(&mut call.settings.interval, named::<IntervalMethod>(text, "wilson or exact")?)
        })
        .write(|call| written(call.settings.interval)),
    option(
        "cluster",
        "COL",
        "rows with the same value here, such as one patient's, are not independent\n(a repeating ID)",
    )
    .read(|call, text| set(&mut call.choices.cluster, text.to_string()))
    .write(|call| written(&call.choices.cluster))
    .scripted()
    .for_two_classes_if(|call| call.choices.multi_label),
    option("independent", "", "take the rows as independent, even if an ID repeats")
        .read(|call, _| set(&mut call.choices.independent, true))
        .write(|call| written(call.choices.independent && call.choices.cluster.is_none()))
        .scripted(),
    option("seed", "S", "the seed of all resampling (1)")
        .read(|call, text| set(&mut call.settings.seed, SEED.parse(text)? as u32))
        .write(|call| written(call.settings.seed)),
];

const OUTPUT: &[CommandOption] = &[
    JSON.option("", "print JSON for a program").only_if(prints_one_thing, ONE_THING).common(),
    ALL_METRICS
        .option("", "print every metric and every pair of models in the text")
        .only_if(prints_one_thing, ONE_THING)
        .common(),
    PARAGRAPH
        .option("", "print a Methods and Results paragraph")
        .read(|call, _| set(&mut call.is_for_paper, true))
        .only_if(prints_one_thing, ONE_THING)
        .common(),
    ESTIMATES
        .option("MARKUP", "print a table of estimates and intervals: html (for Word), markdown or latex")
        .read(|call, text| {
            named::<Markup>(text, "html, markdown or latex").and(set(&mut call.is_for_paper, true))
        })
        .only_if(prints_one_thing, ONE_THING)
        .for_two_classes(),
    DECISION
        .option("MARKUP", "print a decision report on the verdict: markdown or html")
        .read(|call, text| {
            let is_known = ["markdown", "html"].contains(&text).then_some(true);
            set(&mut call.has_figures, is_known.ok_or("markdown or html")?)
        })
        .only_if(|call| call.settings.analyses.verdict.baseline.is_some(), "goes with --baseline"),
    SCRIPT
        .option("r|python", "print a script that recomputes the main numbers")
        .read(|_, text| named::<Language>(text, "r or python").map(drop))
        .only_if(prints_one_thing, ONE_THING)
        .for_two_classes(),
    option("noun", "PLURAL", "what a row is, such as patients (cases)")
        .read(|call, text| set(&mut call.settings.manuscript.noun, shortened(text, 40)))
        .write(|call| written(&call.settings.manuscript.noun)),
    PRESPECIFIED
        .option("", "state that --threshold was fixed before the data were seen")
        .write(|call| written(call.has(PRESPECIFIED)))
        .only_if(
            |call| call.thresholds.iter().any(|given| matches!(given, GivenThreshold::Value(_))),
            "goes with a number in --threshold",
        )
        .for_two_classes(),
    option("terms", "ml|clinical", "name the rates as machine learning or as medicine does")
        .read(|call, text| set(&mut call.settings.terms, named::<Terms>(text, "ml or clinical")?))
        .write(|call| written(call.settings.terms)),
    option("matrix", "LAYOUT", MATRIX_LAYOUTS)
        .read(|call, text| set(&mut call.settings.matrix, named::<MatrixLayout>(text, MATRIX_LAYOUTS)?))
        .write(|call| written(call.settings.matrix)),
    option(
        "require",
        "NAME>=X",
        "exit with status 1 unless each model's number meets this, such as auc>=0.8",
    )
    .repeated()
    .read(|call, text| {
        requirements::check_form(text)?;
        add(&mut call.settings.requirements, text)
    })
    .write(|call| call.settings.requirements.clone())
    .common(),
    option("html", "FILE", "write the explorer as one file, with the data and these settings"),
    option("figures", "DIR", "write the charts as SVG")
        .read(|call, _| set(&mut call.has_figures, true))
        .common(),
    option("title", "CHART[.x|.y]=TEXT", "a figure's title, or that of an axis, such as roc.x=FPR")
        .once_for_each(|text| text.split('=').next())
        .read(read_title),
    option("no-strip", "", "leave out the strip that says where each model is better")
        .read(|call, _| set(&mut call.settings.manuscript.omits_strip, true)),
    option("no-captions", "", "leave out the figures' captions")
        .read(|call, _| set(&mut call.settings.manuscript.omits_captions, true)),
    option("log-fpr", "", "give the charts a log axis of FPR")
        .read(|call, _| set(&mut call.settings.log, true))
        .write(|call| written(call.settings.log)),
    option("tables", "DIR", "write the metrics and all thresholds as CSV"),
];

fn sections() -> [(&'static str, Vec<&'static CommandOption>); 5] {
    let reading = "Reading (all are guessed when left out; write FILE:COL for one file's column)";
    [
        (reading, READING.iter().collect()),
        ("Threshold", THRESHOLD.iter().collect()),
        ("Analyses", DEFINITIONS.iter().flat_map(|analysis| analysis.options).collect()),
        ("Uncertainty", UNCERTAINTY.iter().collect()),
        ("Output", OUTPUT.iter().collect()),
    ]
}

const MATRIX_LAYOUTS: &str = "scores, negative-first, positive-first or predicted-rows";
const GOALS: &str = "youden, f1, accuracy, weighted-accuracy, cost, min-tpr=X, max-fpr=X,\n\
    min-specificity=X, min-precision=X or max-flagged=X, with X from 0 to 1, or max-count=N";

pub fn all() -> impl Iterator<Item = &'static CommandOption> {
    sections().into_iter().flat_map(|(_, options)| options)
}

/// The scripts follow these options, among which are all that say how to read the files or word the output.
pub fn scripted() -> impl Iterator<Item = &'static CommandOption> {
    READING.iter().chain(OUTPUT).chain(all().filter(|option| option.is_scripted))
}

pub fn help() -> String {
    let lines = |heading: &str, options: Vec<&CommandOption>, is_common: bool| {
        let lines = options.iter().filter(|option| option.is_common == is_common).map(|option| {
            let help = option.help.replace('\n', &format!("\n{:26}", ""));
            format!("  {:<23} {help}\n", format!("--{} {}", option.name, option.placeholder))
        });
        format!("{heading}\n{}", String::from_iter(lines))
    };
    let others = sections().map(|(heading, options)| lines(heading, options, false));
    format!("{}\n{}", lines("Common options", all().collect(), true), others.join("\n"))
}

fn columns(call: &Call, role: Role) -> impl Iterator<Item = String> {
    call.choices.roles.iter().filter(move |chosen| chosen.role == role).map(|chosen| chosen.column.clone())
}

fn has_several_ids(call: &Call) -> bool {
    columns(call, Role::Id).nth(1).is_some()
}

const ONE_THING: &str = "cannot go with another output: give only one of --all-metrics, --json, --paragraph, --estimates, --decision and --script";

const PRINTED: [OptionName; 6] = [ALL_METRICS, JSON, PARAGRAPH, ESTIMATES, DECISION, SCRIPT];

/// Returns whether an option says what the command prints.
#[cfg(feature = "python")]
pub fn is_printed(name: &str) -> bool {
    PRINTED.iter().any(|option| option.0 == name)
}

fn prints_one_thing(call: &Call) -> bool {
    PRINTED.into_iter().filter(|&option| call.has(option)).count() < 2
}

fn read_title(call: &mut Call, text: &str) -> Parsed {
    const WANTED: &str = "like roc=TEXT, roc.x=TEXT or roc.y=TEXT, with a figure's file name";
    let (place, text) = text.split_once('=').ok_or(WANTED)?;
    let (chart, part) = place.split_once('.').unwrap_or((place, "title"));
    let chart = Chart::named(&chart.replace('-', "_")).ok_or(WANTED)?.id.into();
    let title = FigureTitle { chart, part: named(part, WANTED)?, text: text.into() };
    add(&mut call.settings.manuscript.titles, title)
}

fn read_goal(call: &mut Call, text: &str) -> Parsed {
    let (name, bound) = text.split_once('=').map_or((text, None), |(name, bound)| (name, Some(bound)));
    let aim: Aim = named(name, GOALS)?;
    if aim.has_bound() != bound.is_some() {
        return Err(GOALS.into());
    }
    let bound = bound.map_or(Ok(Goal::default().bound), |bound| bounds::of_aim(aim).parse(bound));
    let goal = Goal { aim, bound: bound.map_err(|_| GOALS)?, ..call.settings.goal };
    set(&mut call.settings.goal, goal)
}

fn wanted_cells(bounds: Bounds) -> String {
    format!("like tp=0,fn=5,fp=1,tn=0, with numbers from {} to {}", plain(bounds.min), plain(bounds.max))
}

type Columns = Cells<Option<String>>;

/// A value that is no number is returned as the name of a column.
fn read_cells(text: &str, mut cells: Cells<f64>, bounds: Bounds) -> Parsed<(Cells<f64>, Columns)> {
    let (mut columns, wanted) = (Columns::default(), wanted_cells(bounds));
    for (name, value) in entries(text, &wanted)? {
        let at = ["tn", "fp", "fn", "tp"]
            .iter()
            .position(|cell| cell.eq_ignore_ascii_case(name) && !value.is_empty());
        let (is_positive, is_predicted) = at.map(|at| (at >= 2, at % 2 == 1)).ok_or(&wanted)?;
        match Cell::read_either(value) {
            Cell::Text => *columns.cell_mut(is_positive, is_predicted) = Some(value.into()),
            _ => *cells.cell_mut(is_positive, is_predicted) = bounds.parse(value).map_err(|_| &wanted)?,
        }
    }
    Ok((cells, columns))
}

fn write_cells(cells: Cells<f64>, columns: Columns) -> Vec<String> {
    let [tp, fn_, fp, tn] = cells.zip(columns).map(|(value, column)| column.unwrap_or(plain(value)));
    vec![format!("tp={tp},fn={fn_},fp={fp},tn={tn}")]
}
