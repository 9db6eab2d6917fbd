package session

// WhenExact is WhenSettled without a word on the status line, for work that shows by itself that it waits.
func (s *Session) WhenExact(then func()) {
	s.Jobs.After([]string{inspectJob, correctJob}, func() {
		s.WhenTyped(func() { s.Jobs.After([]string{amountsJob}, then) })
	})
}
