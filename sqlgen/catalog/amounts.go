package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"weft/exprparse"
	"weft/model"
)

// decimalMarks has the functions that read an amount as it is written.
var decimalMarks = map[string]string{"numericize": ".", "decimal_comma": ","}

// keepsPlaces lists the functions and summaries that give no more decimal places than they get.
const keepsPlaces = "abs coalesce ifnull nvl nullif null_values sum min max first last mode group dont_group"

// AmountPlaces is for a row whose value is read from text, as 1,234.50 is from $1,234.50, and at most added up. It returns
// an expression for the most decimal places in that text. source is the expression that reads the row's source.
func AmountPlaces(step model.Step, row model.TargetColumn, source string) (places string, isAmount bool) {
	if agg := step.AggOf(row); row.Constant != "" || agg != "" && !oneOf(string(agg), keepsPlaces) {
		return "", false
	}
	text, err := Combine(cmp.Or(row.Expression, source), slices.DeleteFunc(slices.Clone(row.Clean), model.Cleaner.Fills))
	if err != nil {
		return "", false
	}
	tree, err := exprparse.Parse(text)
	if err != nil {
		return "", false
	}
	reads, exact := amountsIn(tree)
	if !exact || len(reads) == 0 {
		return "", false
	}
	counts := make([]string, len(reads))
	for i, read := range reads {
		fraction := "(?:^|[^A-Za-z])[" + decimalMarks[calledName(read)] + "]([0-9]+)"
		counts[i] = fmt.Sprintf("func.length(func.substr(%s, '%s'))", read.Args[1], fraction)
	}
	return "func.greatest(0, " + strings.Join(counts, ", ") + ")", true
}

// amountsIn returns the calls that read an amount. exact is false if anything else adds to the value's places.
func amountsIn(n *exprparse.Node) (reads []*exprparse.Node, exact bool) {
	operands := n.Args
	switch name := calledName(n); {
	case decimalMarks[name] != "" && len(n.Args) > 1:
		return []*exprparse.Node{n}, true
	case name == "null_values" && len(n.Args) > 1:
		operands = n.Args[1:2]
	case oneOf(name, keepsPlaces):
		operands = n.Args[1:]
	case n.Kind == exprparse.Number, n.Kind == exprparse.String:
		return nil, strings.Trim(n.Text, "-0123456789") == ""
	case n.Kind != exprparse.Unary && n.Kind != exprparse.Binary, n.Text != "+" && n.Text != "-":
		return nil, false
	}
	for _, operand := range operands {
		more, exact := amountsIn(operand)
		if !exact {
			return nil, false
		}
		reads = append(reads, more...)
	}
	return reads, true
}

// calledName returns the name of the function that a node calls, in lower case, or "".
func calledName(n *exprparse.Node) string {
	if n.Kind != exprparse.Call {
		return ""
	}
	return strings.ToLower(n.Args[0].Text)
}
