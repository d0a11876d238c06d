# Writes the R files in tests/fixtures/arrays. Run it from the project's root. It needs bit64, data.table, haven and tibble.

folder <- "tests/fixtures/arrays"
dir.create(folder, showWarnings = FALSE)
path <- function(name) file.path(folder, name)

# These are the cases of scripts/make_arrays.py. Their AUC is 13/16.
y <- c(1L, 0L, 1L, 0L, 1L, 0L, 1L, 0L)
p <- c(0.9, 0.7, 0.8, 0.1, 0.6, 0.2, 0.3, 0.4)
outcome <- factor(ifelse(y == 1, "yes", "no"))
frame <- data.frame(outcome, prob = p)

for (compress in c("gzip", "bzip2", "xz")) {
  saveRDS(frame, path(paste0(compress, ".rds")), compress = compress)
  save(frame, file = path(paste0(compress, ".rda")), compress = compress)
}
saveRDS(frame, path("plain.rds"), compress = FALSE)
save(frame, file = path("plain.rda"), compress = FALSE, version = 2)
save(frame, file = path("ascii.rda"), ascii = TRUE)

# Only prob may become a model, and the last row has none.
types <- tibble::tibble(
  id = bit64::as.integer64("1152921504606846976") + 0:8,
  row = 1:9,
  label = c(y == 1, TRUE),
  prob = c(p, NA),
  day = as.Date("2026-01-05") + c(0, 0, 0, 0, 1, 1, 1, 1, NA),
  at = as.POSIXct("2026-01-05 09:30:00", tz = "UTC") + 60 * c(5, 3, 8, 1, 9, 2, 4, 7, 6),
  waited = as.difftime(c(5, 3, 8, 1, 9, 2, 4, 7, 6), units = "mins"),
  site = iconv(rep(c("Z\u00fcrich", "Gen\u00e8ve"), c(4, 5)), "UTF-8", "latin1"),
  notes = as.list(letters[1:9])
)
saveRDS(types, path("tibble.rds"))

# R keeps these vectors in compact forms: a sequence, a wrapper, and strings that are made only when they are used.
compact <- list(label = as.character(y[order(p)]), prob = sort(p), rank = 1:8)
saveRDS(compact, path("compact.rds"))

saveRDS(cbind(label = y, prob = p), path("matrix.rds"))
saveRDS(list(truth = outcome, probs = cbind(no = 1 - p, yes = p), cutoff = 0.5), path("list.rds"))
saveRDS(list(label = y, forest = list(prob = p), linear = list(prob = y + p)), path("nested.rds"))

# ROCR keeps a vector for each fold, and precrec one for each model.
folds <- function(values) unname(split(values, rep(1:2, c(3, 5))))
in_folds <- function(scores) list(predictions = folds(scores), labels = folds(outcome))
saveRDS(list(forest = in_folds(p), linear = in_folds(y + p)), path("folds.rds"))
saveRDS(list(scores = list(p, y + p), labels = list(y, y)), path("models.rds"))

saveRDS(list(positives = p[y == 1], negatives = c(p[y == 0], 0.05)), path("two-lists.rds"))
saveRDS(data.frame(frame, row.names = letters[1:8]), path("row-names.rds"))

words <- c("pine", "oak", "elm", "ash")
saveRDS(data.frame(outcome, grade = ordered(words[c(4, 3, 4, 1, 3, 1, 2, 2)], words)), path("ordered.rds"))

saveRDS(
  tibble::tibble(
    outcome = haven::labelled_spss(c(2 - y, 9, 1), c(yes = 1, no = 2, refused = 9), na_values = 9),
    score = haven::labelled_spss(c(10 * p, 5, 98), c(lowest = 1, highest = 9), na_range = c(90, 99))
  ),
  path("haven.rds")
)

# The data.table comes first, because its pointer must be passed to reach the others.
local({
  cases <- data.table::data.table(outcome, prob = p)
  helper <- compiler::cmpfun(function(x, ...) for (i in x) if (i > 1) print(function(k) sum(k, i)))
  fit <- glm(outcome ~ prob, binomial, frame)
  store <- new.env()
  store$self <- store
  generator <- methods::getClass("numeric")
  cutoff <- 0.5
  prob_new <- y / 2 + p / 4
  save(cases, helper, fit, store, generator, cutoff, prob_new, file = path("workspace.RData"), compress = "xz")
})

train <- data.frame(outcome, prob = y / 2 + p / 4)
test <- frame
save(train, test, file = path("splits.RData"))
saveRDS(lm(p ~ y), path("model.rds"))
saveRDS(list(label = y, score = 1:2e9), path("long-sequence.rds"))
