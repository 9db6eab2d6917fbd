package formula

func library() []term { return nil }
