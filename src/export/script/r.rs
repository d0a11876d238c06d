use super::source::{PlainFile, Source};
use super::syntax::{Syntax, string};
use crate::analyses::comparison::pairs::pairs_of;
use crate::analyses::definition::ScriptLines;
use crate::input::build::pairing::Pairing;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::rows::RowEvaluation;
use crate::text::numbers::plain;

const OPENING: &str = r#"# Recomputes the main numbers of ROC Explorer. It needs the package pROC.
suppressMessages(library(pROC))
options(digits = 12)

report <- function(name, y, score, count, lower, threshold, origin) {
  count[is.na(count)] <- 0
  y <- rep(y, count)
  score <- rep(score, count)
  used <- !is.na(y) & !is.na(score)
  sign <- if (lower) -1 else 1
  cat("Model:", name, "\n")
  curve <- NULL
  if (length(unique(y[used])) == 2) {
    # pROC takes no infinite scores, and their ranks give the same curve.
    curve <- roc(y, rank(sign * score, na.last = "keep"), levels = c(0, 1), direction = "<")
    cat("AUC:", auc(curve), "\n")
    {interval}
  }
  y <- y[used]
  score <- score[used]
{analyses}  if (!is.null(threshold)) {
    cat("Threshold's origin:", origin, "\n")
    predicted <- !is.na(threshold) & sign * score >= sign * threshold
    cat("TP, FN, FP, TN:", sum(predicted & y), sum(!predicted & y), sum(predicted & !y), sum(!predicted & !y), "\n")
    cat("Sensitivity, specificity:", mean(predicted[y == 1]), mean(!predicted[y == 0]), "\n")
  }
  invisible(curve)
}
"#;

const DELONG: &str = r#"cat("DeLong interval:", ci.auc(curve, conf.level = level)[c(1, 3)], "\n")"#;
const OBUCHOWSKI: &str = r#"curve <- list(y = y, score = sign * score, cluster = rep(cluster, count))
    cat("Obuchowski interval:", clustered_interval(curve), "\n")"#;
const NO_INTERVAL: &str =
    r#"cat("The cases are repeated, so this script leaves out the intervals and tests.\n")"#;

/// pROC has no method for clusters, so the script holds Obuchowski's.
const FOR_CLUSTERS: &str = r#"# Returns each row's placement value: the share of the other class that it is ranked correctly against.
placements <- function(y, score) {
  below <- rank(score) - ave(score, y, FUN = rank)
  ifelse(y == 1, below / sum(y == 0), 1 - below / sum(y == 1))
}

# Returns the mean of some placement values, with Obuchowski's (1997) standard error and its degrees of freedom.
obuchowski <- function(y, value, cluster) {
  estimate <- mean(value[y == 1])
  sums <- rowsum(cbind(y / sum(y), (1 - y) / sum(1 - y)) * (value - estimate), cluster)
  clusters <- c(colSums(rowsum(cbind(y, 1 - y), cluster) > 0), nrow(sums))
  variance <- sum(clusters / (clusters - 1) * c(colSums(sums^2), 2 * sum(sums[, 1] * sums[, 2])))
  list(estimate = estimate, error = sqrt(variance), df = if (min(clusters) < 25) min(clusters) - 1 else Inf)
}

clustered_interval <- function(rows) {
  used <- !is.na(rows$y) & !is.na(rows$score)
  fit <- obuchowski(rows$y[used], placements(rows$y[used], rows$score[used]), rows$cluster[used])
  reach <- c(-1, 1) * qt((1 + level) / 2, fit$df) * fit$error
  if (is.finite(fit$df)) plogis(qlogis(fit$estimate) + reach / (fit$estimate * (1 - fit$estimate)))
  else pmin(1, pmax(0, fit$estimate + reach))
}

clustered_p <- function(a, b) {
  used <- !is.na(a$y) & !is.na(a$score) & !is.na(b$score)
  y <- a$y[used]
  fit <- obuchowski(y, placements(y, a$score[used]) - placements(y, b$score[used]), a$cluster[used])
  2 * pt(-abs(fit$estimate / fit$error), fit$df)
}
"#;

const SYNTAX: Syntax = Syntax {
    assign: "<-",
    infinity: "Inf",
    missing: "NA",
    null: "NULL",
    array: ["c(\n    ", "\n)"],
    weights: ["count", "rep(1, length(y))"],
    read_labels: |&PlainFile { path, separator, label, rows, .. }, [positive, negative]| {
        let stray =
            string(&format!(r#"(?<![^{separator}])"(?:[^"]++|"")*"(?![^{separator}])(*SKIP)(*FAIL)|""#));
        let ([path, separator], label) = ([path, &separator.to_string()].map(string), label + 1);
        format!(
            "# read.csv takes a quote within a cell, as in 5\" pipe, for the start of a text, so such quotes are removed.\n\
             lines <- gsub({stray}, \"\", readLines({path}, warn = FALSE, encoding = \"latin1\")[-1], perl = TRUE)\n\
             table <- read.csv(text = lines, sep = {separator}, header = FALSE, colClasses = \"character\", na.strings = NULL)\n\
             stopifnot(nrow(table) == {rows})\n\
             label <- trimws(table[[{label}]])\n\
             y <- ifelse(label %in% c({positive}), 1, ifelse(label %in% c({negative}), 0, NA))"
        )
    },
    read_scores: |at| format!("suppressWarnings(as.numeric(table[[{}]]))", at + 1),
    report: |model, [threshold, origin]| {
        let (name, lower) = (string(model.name), if model.summary.lower { "TRUE" } else { "FALSE" });
        format!("curve{} <- report({name}, y, score, count, {lower}, {threshold}, {origin})", model.index)
    },
};

/// A row without an ID is a cluster of its own.
fn clusters(source: &Source) -> String {
    let first = source.models[0].1;
    match (&first.cases.covariates.clusters, source.file.as_ref().and_then(|file| file.cluster)) {
        (None, _) => "cluster <- seq_along(y)".into(),
        (Some(_), Some(at)) => format!("cluster <- trimws(table[[{}]])", at + 1),
        (Some(all), None) => {
            format!("cluster <- {}", SYNTAX.array(&Vec::from_iter(all.of_row.iter().map(|&at| at.into()))))
        }
    }
}

/// The script tests the pairs of at most this many models.
const MOST_COMPARED: usize = 6;

fn say(text: &str) -> String {
    format!("cat({}, \"\\n\")", string(text))
}

fn comparison(rows: &RowEvaluation, context: Context, pair @ [a, b]: [usize; 2]) -> String {
    let (has_clusters, pairing) = (context.conditions().cluster.is_some(), rows.pairing(pair));
    let test = match (&*pairing, has_clusters) {
        (Pairing::SameRows, true) => ("Paired Obuchowski", format!("clustered_p(curve{a}, curve{b})")),
        (Pairing::SameRows | Pairing::SameOrder, false) => {
            ("Paired DeLong", format!("roc.test(curve{a}, curve{b}, paired = TRUE)$p.value"))
        }
        (Pairing::Unpaired, false) => {
            ("Unpaired DeLong", format!("roc.test(curve{a}, curve{b}, paired = FALSE)$p.value"))
        }
        _ => ("This script leaves out their", "NA".into()),
    };
    let names = say(&pair.map(|model| context.model(model).name).join(" against "));
    format!("{names}\ncat(\"{} p:\", {}, \"\\n\")", test.0, test.1)
}

fn comparisons(rows: &RowEvaluation, context: Context) -> Vec<String> {
    let models = Vec::from_iter(
        context.visible().filter(|model| model.summary.auc.value.is_some()).map(|model| model.index),
    );
    if models.len() > MOST_COMPARED {
        return vec![say(&format!(
            "This script leaves out the tests of pairs, since there are more than {MOST_COMPARED} models."
        ))];
    }
    let mut lines = Vec::from_iter(pairs_of(&models).into_iter().map(|pair| comparison(rows, context, pair)));
    lines.extend((models.len() > 2).then(|| say("These p-values are without Holm's correction.")));
    let has_folds = models.len() > 1 && context.model(models[0]).summary.folds > 2;
    lines.extend(
        has_folds.then(|| {
            say("These tests pool the folds. This script leaves out the corrected t-test over them.")
        }),
    );
    lines
}

pub fn script(
    sources: &[Source],
    rows: &RowEvaluation,
    context: Context,
    analyses: &[&ScriptLines],
    notes: &[String],
) -> String {
    let analyses = String::from_iter(analyses.iter().map(|lines| lines.r));
    let (level, conditions) = (context.settings.level, context.conditions());
    let interval = match (&conditions.cluster, &conditions.repeats) {
        (_, Some(_)) => NO_INTERVAL,
        (Some(_), _) => OBUCHOWSKI,
        (None, None) => DELONG,
    };
    let mut lines = vec![OPENING.replace("{analyses}", &analyses).replace("{interval}", interval)];
    lines.extend((interval == OBUCHOWSKI).then(|| FOR_CLUSTERS.into()));
    let is_other = |model: ModelAtThreshold| {
        model.summary.leading_interval(level) != model.summary.estimate.interval(level)
    };
    let lack = match context.visible().any(is_other) {
        true => {
            "Of the intervals, it computes only the AUC's auc_ci. With so few cases or errors, the report leads with Newcombe's."
        }
        false => "Of the intervals and tests, it computes only those of the AUC.",
    };
    lines.extend(
        notes.iter().map(String::as_str).chain([lack]).map(say).chain([format!("level <- {}", plain(level))]),
    );
    for source in sources {
        let mut own = SYNTAX.lines(source, context);
        own.splice(1..1, (interval == OBUCHOWSKI).then(|| clusters(source)));
        lines.extend(own);
    }
    if interval != NO_INTERVAL {
        lines.extend(comparisons(rows, context));
    }
    lines.join("\n")
}
