"""Lists the labelled clips of a data set, in each layout that `gestured train` reads."""
