#include "apps/cli.h"

int main(int argc, char** argv) { return seam::runProgram(argc, argv, "preview"); }
