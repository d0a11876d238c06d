# Writes tests/fixtures/proc.json, distributions.json and power.json. It needs pROC and jsonlite. Run it from the top folder.
library(pROC)
library(jsonlite)

write_cases <- function(name, cases) {
  lines <- sapply(cases, toJSON, auto_unbox = TRUE, digits = I(17))
  versions <- sprintf('"R": "%s", "pROC": "%s"', getRversion(), packageVersion("pROC"))
  writeLines(sprintf('{%s, "cases": [\n%s\n]}', versions, paste(lines, collapse = ",\n")), file.path("tests/fixtures", name))
}

curve <- function(y, score) roc(y, score, levels = c(0, 1), direction = "<")

comparison <- function(seed, positives, negatives, gap, decimals, level) {
  set.seed(seed)
  y <- sample(rep(c(1, 0), c(positives, negatives)))
  shared <- rnorm(length(y))
  scores <- lapply(c(gap, 1, 0.7), function(lift) round(shared + rnorm(length(y)) + lift * y, decimals))
  curves <- lapply(scores, curve, y = y)
  tests <- combn(curves, 2, function(two) roc.test(two[[1]], two[[2]], method = "delong", conf.level = level), FALSE)
  p <- sapply(tests, `[[`, "p.value")
  half <- seq_len(length(y) %/% 2)
  right <- lapply(scores, function(score) (score >= 0.5) == y)
  only <- c(sum(right[[1]] & !right[[2]]), sum(right[[2]] & !right[[1]]))
  partial <- function(...) as.numeric(auc(curves[[1]], partial.auc = c(0.9, 0.6), ...))
  list(
    y = y, scores = scores, level = level,
    auc_ci = lapply(curves, function(curve) as.numeric(ci.auc(curve, conf.level = level))[-2]),
    difference_ci = lapply(tests, function(test) as.numeric(test$conf.int)),
    p = p, p_holm = p.adjust(p, "holm"),
    unpaired_p = roc.test(curve(y[half], scores[[1]][half]), curves[[2]], method = "delong", paired = FALSE)$p.value,
    only = only, mcnemar_p = binom.test(only)$p.value,
    tpr_ci = as.numeric(prop.test(sum(right[[1]] & y), positives, conf.level = level, correct = FALSE)$conf.int),
    partial_auc = c(partial(), partial(partial.auc.correct = TRUE))
  )
}

write_cases("proc.json", list(
  comparison(1, 12, 20, 1.8, 6, 0.95),
  comparison(2, 41, 72, 1.6, 0, 0.95),
  comparison(3, 25, 250, 1.1, 1, 0.9),
  comparison(4, 200, 150, 3, 2, 0.99)
))

tail_of <- function(kind, given, p) list(kind = kind, given = I(given), p = p)
binomial <- function(k, n, p) tail_of("binomial", c(k, n, p), pbinom(k - 1, n, p, lower.tail = FALSE))
student <- function(t, freedom) tail_of("student", c(t, freedom), 2 * pt(-t, freedom))
write_cases("distributions.json", c(
  lapply(c(0.1, 1.96, 9, 30), function(z) tail_of("normal", z, 2 * pnorm(-z))),
  Map(student, c(0.3, 2.1, 12, 2, 9), c(3.5, 40, 150, 2500, 2e7)),
  Map(binomial, c(1, 3, 29, 60, 900, 999000, 5005000), c(29, 10, 29, 70, 1e4, 1e7, 1e7), c(0.1, 0.5, 0.9, 0.5, 0.1, 0.1, 0.5))
))

plan <- function(first, second, correlation, ratio, level, power) {
  alpha <- 1 - level
  # A placement value is the chance of beating a case of the other class, so a product of two is a bivariate normal one.
  covariance <- function(a, b, r) {
    given <- function(u, auc) pnorm((qnorm(auc) - sqrt(r / 2) * u) / sqrt(1 - r / 2))
    integrate(function(u) dnorm(u) * given(u, a) * given(u, b), -Inf, Inf, rel.tol = 1e-12)$value - a * b
  }
  spread <- covariance(first, first, 1) + covariance(second, second, 1) - 2 * covariance(first, second, correlation)
  effect <- abs(first - second) / sqrt((1 + 1 / ratio) * spread)
  list(
    aucs = c(first, second), correlation = correlation, ratio = ratio, level = level, power = power,
    positives = c(
      power.roc.test(auc = first, kappa = ratio, sig.level = alpha, power = power)$ncases,
      ((qnorm(1 - alpha / 2) + qnorm(power)) / effect)^2 + 1
    ),
    power_of_50 = c(
      power.roc.test(auc = first, ncases = 50, ncontrols = 50 * ratio, sig.level = alpha)$power,
      pnorm(sqrt(49) * effect - qnorm(1 - alpha / 2))
    )
  )
}
write_cases("power.json", Map(plan, c(0.73, 0.6, 0.92), c(0.8, 0.7, 0.85), c(0.5, 0, 0.8), c(1.7, 1, 9), c(0.95, 0.99, 0.9), c(0.95, 0.8, 0.9)))
