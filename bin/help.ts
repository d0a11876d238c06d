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
  --role ROLE=COL       any role, such as score=COL to add a model
  --reverse MODEL       lower means positive in it; the other models stay
  --remove MODEL        leave a model out
  --name TEXT           rename the models, once for each
  --decimal comma|point the decimal mark, where 1,234 could be either
  --sheet [FILE:]NAME   a workbook's sheet
  --skip-bad-rows       leave out unreadable rows, with a warning

Threshold
  --threshold T         once for all models or once for each; write a negative one as --threshold=-1
                        (otherwise 0.5 for scores from 0 to 1, else Youden's point)
  --goal G              youden, f1, accuracy, weighted-accuracy, cost, min-tpr=X, max-fpr=X,
                        min-precision=X or max-flagged=X
  --assure C            meet min-tpr or max-fpr on new cases, with confidence C
  --costs tp=0,fn=5,fp=1,tn=0          --cell-weights tp=2,fn=1,fp=1,tn=0
  --prevalence P        assume this share of positives
  --beta B              of F-beta (2)

Uncertainty
  --level L             of every interval (0.95)
  --partial-fpr X|A:B   partial AUC over this range of FPR; figures zoom to it
  --bootstrap N         replicates for intervals and for who wins where
  --validate holdout|subsample|kfold|bootstrap
                        repeat the goal's choice and judge it on held-out rows, with --repeats N,
                        --folds K, --train-share S, --no-stratify, --balance over|under
  --seed S              of all resampling (1)

Output
  --json                print JSON for a program
  --paragraph           print a Methods and Results paragraph
  --prespecified        say in it that --threshold was fixed beforehand
  --figures DIR         write the charts as SVG; --log-fpr gives a log axis
  --tables DIR          write the metrics and all thresholds as CSV
  --help, --version

Exit status: 0 with a result, 2 for a bad call or input. Warnings go to standard error.`;
