package dialect

import (
	"fmt"
	"regexp"

	"weft/model"
)

const stopMark = "weft-stop"

var stopMessage = regexp.MustCompile(`(?s)` + stopMark + `\[(.*?)\]` + stopMark)

// Stop is a boolean that ends the statement with a message, given as SQL.
func (d *Dialect) Stop(message string) string { return fmt.Sprintf(d.Fail, marked(message)) }

// StopAtLoss is StopAs for a statement that was trusted to lose no value.
func (d *Dialect) StopAtLoss(t model.Type) string { return d.StopAs("'a value was lost'", t) }

// StopAs is Stop in the place of a value of some type.
func (d *Dialect) StopAs(message string, t model.Type) string {
	if d.FailAs != "" {
		return fmt.Sprintf(d.FailAs, marked(message), d.TypeName(t))
	}
	return "CASE WHEN " + d.Stop(message) + " THEN " + d.Cast("NULL", t) + " END"
}

func marked(message string) string {
	return fmt.Sprintf("'%[1]s[' || %s || ']%[1]s'", stopMark, message)
}

// Stopped returns the message with which a statement stopped itself, if that is what err reports.
func Stopped(err error) (string, bool) {
	found := stopMessage.FindStringSubmatch(err.Error())
	if found == nil {
		return "", false
	}
	return found[1], true
}
