"""Talks to embedder.c, which reads and writes many files in one process."""

import os
import subprocess


def start_embedder(test, **options):
    """Gives a function that does one job in the test's folder, and gives "ok" or the message."""
    process = subprocess.Popen([os.environ["EMBEDDER"]], cwd=test.folder, encoding="utf-8",
                               stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)

    def stop():
        process.communicate()
        test.assertEqual(process.returncode, 0)

    def do(*words):
        print(*words, sep="\t", file=process.stdin, flush=True)
        answer = process.stdout.readline()
        test.assertTrue(answer, f"it died of {words}")
        return answer.rstrip("\n")

    test.addCleanup(stop)
    return do
