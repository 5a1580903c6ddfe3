weft_pytest(generator . builds)
