"""What a chart's rules may ask. Each condition is one class: its words, its parser and its test."""
