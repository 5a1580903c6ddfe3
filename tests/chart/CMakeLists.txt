weft_pytest(chart test_speed_chart.py)
