"""The transcripts that build Weft again, as a dependency. Only .ci/run has time for them."""

from transcripts import each_transcript, play


@each_transcript("slow")
def test_the_transcript_still_holds(path, prefix, tmp_path):
    play(path, prefix, tmp_path)
