package sqltext

// CheckConfined refuses SQL that calls a function that CheckFunction would.
func CheckConfined(sql string) error {
	tokens, err := Split(sql)
	if err != nil {
		return err
	}
	if err := checkSpelling(tokens); err != nil {
		return err
	}
	return checkCalls(CodeOf(tokens))
}
