# Times pROC's paired DeLong test from a file, and prints the seconds and the difference as JSON.
suppressMessages(library(pROC))
start <- Sys.time()
rows <- read.csv(commandArgs(TRUE)[1], colClasses = if (length(commandArgs(TRUE)) > 1) "numeric" else NA)
curve <- function(score) roc(rows$label, score, levels = c(0, 1), direction = "<")
test <- roc.test(curve(rows$a), curve(rows$b), method = "delong", paired = TRUE)
seconds <- as.numeric(Sys.time() - start, units = "secs")
cat(sprintf('{"seconds": %f, "values": [%f]}\n', seconds, test$estimate[1] - test$estimate[2]))
