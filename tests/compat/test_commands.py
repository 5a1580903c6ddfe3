"""Each release's programs, built in this tree, do what they did in that release."""

from transcripts import each_transcript, play


@each_transcript("commands")
def test_the_transcript_still_holds(path, prefix, tmp_path):
    play(path, prefix, tmp_path)
