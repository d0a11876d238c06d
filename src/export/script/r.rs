use super::language::{number, string, wrapped};
use super::source::{PlainFile, Source, threshold_of};
use crate::analyses::DEFINITIONS;
use crate::model::context::Context;
use crate::text::numbers::plain;

const WORDS: [&str; 2] = ["Inf", "NA"];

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
    cat("DeLong interval:", ci.auc(curve, conf.level = level)[c(1, 3)], "\n")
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

fn vector(values: impl Iterator<Item = f64>) -> String {
    format!("c(\n    {}\n)", wrapped(values.map(|it| number(it, WORDS))))
}

pub fn script(sources: &[Source], context: Context) -> String {
    let mut lines = vec![
        OPENING
            .replace("{analyses}", &String::from_iter(DEFINITIONS.iter().map(|analysis| analysis.r_lines))),
        format!("level <- {}", plain(context.settings.level)),
    ];
    for source in sources {
        if let Some(PlainFile { path, separator, label, classes }) = &source.file {
            let [positive, negative] =
                classes.each_ref().map(|texts| wrapped(texts.iter().map(|it| string(it))));
            let options = "header = FALSE, skip = 1, colClasses = \"character\", na.strings = NULL, encoding = \"latin1\"";
            lines.push(format!(
                "table <- read.csv({}, sep = {}, {options})",
                string(path),
                string(separator)
            ));
            lines.push(format!("label <- trimws(table[[{}]])", label + 1));
            lines.push(format!(
                "y <- ifelse(label %in% c({positive}), 1, ifelse(label %in% c({negative}), 0, NA))"
            ));
        } else {
            lines.push(format!(
                "# These are the rows as ROC Explorer read them.\ny <- {}",
                vector(source.labels())
            ));
        }
        lines.push(format!(
            "count <- {}",
            source.weights().map_or("rep(1, length(y))".into(), |it| vector(it.iter().copied()))
        ));
        for &(index, model) in &source.models {
            let read = format!("suppressWarnings(as.numeric(table[[{}]]))", model.column + 1);
            lines.push(format!(
                "score <- {}",
                if source.file.is_some() { read } else { vector(model.scores.iter().copied()) }
            ));
            let at = context.model(index);
            let lower = if model.lower { "TRUE" } else { "FALSE" };
            let (threshold, origin) = match threshold_of(context, index) {
                Some((threshold, origin)) => (number(threshold, WORDS), string(&origin)),
                None => ("NULL".into(), "NULL".into()),
            };
            lines.push(format!(
                "curve{index} <- report({}, y, score, count, {lower}, {threshold}, {origin})",
                string(at.name)
            ));
        }
        let with_auc = Vec::from_iter(
            source.models.iter().map(|it| context.model(it.0)).filter(|it| it.summary.auc.value.is_some()),
        );
        for (at, a) in with_auc.iter().enumerate().filter(|_| with_auc.len() <= 6) {
            for b in &with_auc[at + 1..] {
                let (names, test) = (
                    string(&format!("{} against {}", a.name, b.name)),
                    format!("roc.test(curve{}, curve{})", a.index, b.index),
                );
                lines.push(format!("cat({names}, \"\\nPaired DeLong p:\", {test}$p.value, \"\\n\")"));
            }
        }
    }
    lines.join("\n")
}
