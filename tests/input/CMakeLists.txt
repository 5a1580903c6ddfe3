weft_test(input SOURCES test_input.c SCHEMA moves.yaml)
