export const HELP = `ROC Explorer shows what each threshold does to a classifier.

  roc-explorer [FILE...] [--port N]       serve the explorer on this computer, with these files open
  roc-explorer report FILE... [OPTIONS]   print the analysis

Reading (all are guessed when left out; write FILE:COL for one file's column)
  --label COL           the column of true classes
  --positive VALUE      the positive class
  --score COL           a model; given any, only those, in that order
  --lower COL           a model in which lower means positive
  --count COL           how many cases each row stands for
  --weight COL          each row's weight
  --fold COL, --id COL, --predicted COL
                        the fold, the id, a predicted class
  --model COL           the column that names stacked models
  --ignore COL          a column to pass over
  --decimal comma|point the decimal mark, where 1,234 could be either
  --sheet NAME          a workbook's sheet
  --skip-bad-rows       leave out unreadable rows, with a warning

Threshold
  --threshold T         for every model; otherwise 0.5 for scores from 0 to 1, else Youden's point

Output
  --json                print JSON for a program
  --help, --version

Exit status: 0 with a result, 2 for a bad call or input. Warnings go to standard error.`;
