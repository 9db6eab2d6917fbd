module before-bubbletea

go 1.26.8

require github.com/charmbracelet/lipgloss v1.1.0
