use super::source::{PlainFile, Source};
use super::syntax::{Syntax, string};
use crate::analyses::DEFINITIONS;
use crate::model::context::Context;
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

const SYNTAX: Syntax = Syntax {
    assign: "<-",
    infinity: "Inf",
    missing: "NA",
    null: "NULL",
    array: ["c(\n    ", "\n)"],
    weights: ["count", "rep(1, length(y))"],
    read_labels: |&PlainFile { path, separator, label, .. }, [positive, negative]| {
        let ([path, separator], label) = ([path, &separator.to_string()].map(string), label + 1);
        format!(
            "table <- read.csv({path}, sep = {separator}, header = FALSE, skip = 1, colClasses = \"character\", \
             na.strings = NULL, encoding = \"latin1\")\n\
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

pub fn script(sources: &[Source], context: Context) -> String {
    let analyses = String::from_iter(DEFINITIONS.iter().map(|analysis| analysis.r_lines));
    let level = format!("level <- {}", plain(context.settings.level));
    let mut lines = vec![OPENING.replace("{analyses}", &analyses), level];
    for source in sources {
        lines.extend(SYNTAX.lines(source, context));
        let models = source.models.iter().map(|&(index, _)| context.model(index));
        let with_auc = Vec::from_iter(models.filter(|model| model.summary.auc.value.is_some()));
        for (at, a) in with_auc.iter().enumerate().filter(|_| with_auc.len() <= 6) {
            for b in &with_auc[at + 1..] {
                let names = string(&format!("{} against {}", a.name, b.name));
                let test = format!("roc.test(curve{}, curve{})", a.index, b.index);
                lines.push(format!("cat({names}, \"\\nPaired DeLong p:\", {test}$p.value, \"\\n\")"));
            }
        }
    }
    lines.join("\n")
}
