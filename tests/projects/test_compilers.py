"""One result for every compiler, optimisation level and thread count."""

import platform

from building import build_portable, run

NATIVE = " -march=native" if platform.machine() == "x86_64" else ""  # offers fused multiply-add


def test_gcc_and_clang_at_o0_and_o3_agree_on_1_2_and_8_threads(tmp_path):
    busy, tumble = set(), set()
    for compiler in ("gcc", "clang"):
        for flags in ("-O0", f"-O3 -DNDEBUG{NATIVE}"):
            options = f"-DCMAKE_C_COMPILER={compiler}", f"-DCMAKE_C_FLAGS={flags}"
            build = build_portable(tmp_path / f"{compiler}{flags[:3]}", *options)
            for threads in (1, 2, 8):
                digest, parallel_stages = run(build / "busy", threads, 70).split()
                assert (int(parallel_stages) > 0) == (threads > 1)
                busy.add(digest)
                tumble.add(run(build / "tumble", "--steps", 150, "--threads", threads))
    assert len(busy) == 1 and len(tumble) == 1
