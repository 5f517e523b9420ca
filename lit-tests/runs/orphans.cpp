// A test program that is killed leaves no worker behind, nor anything that the worker started.
// RUN: %metamorph build %s -o %t -- -O0
// RUN: rm -f %t.pipe && mkfifo %t.pipe
// Both processes hold the pipe open, so it is read to its end only once they are gone.
// RUN: bash -c 'PIPE=%t.pipe %t & exec 3< %t.pipe; read -r <&3; kill -KILL $!; timeout 60 cat <&3'
#include <fcntl.h>
#include <metamorph/annotations.h>
#include <unistd.h>

#include <cstdlib>

MT_RELATION(again, when(), timeout(600))
int lingers(int n) {
  const int pipe = open(std::getenv("PIPE"), O_WRONLY);
  if (fork() == 0 && write(pipe, "\n", 1) != 1) _exit(1);
  sleep(120);
  return n;
}
