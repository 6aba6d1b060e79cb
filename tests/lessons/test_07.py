from tests.lessons.saved import output_of


def test_the_string_of_prices_is_misread_as_the_prose_says():
    assert output_of("07", 'add_from_text.invoke({"prices": "1,500,000, 35,000"})') == "536"


def test_the_untidy_file_gives_the_same_totals():
    output = output_of("07", "process_sales_data.invoke")
    assert "'total_revenue': 5450000" in output
    assert "'total_items_sold': 18" in output


def test_the_model_reports_the_revenue_from_the_tool():
    trace = output_of("07", "messages = ask(")
    assert "sales_report" in trace
    assert "5450000" in trace.split("Top product: 노트북.")[-1].replace(",", "")
    assert "Image" in output_of("07", "display(Image(")


def test_the_model_uses_the_calculator():
    trace = output_of("07", "show(ask(")
    assert "calculator" in trace
    assert trace.replace(",", "").count("65400000") == 2  # in the result, then in the answer
