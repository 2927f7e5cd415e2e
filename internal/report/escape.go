package report

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes text safe to print on one line of a terminal or a CI log. Control and direction
// characters are spelled out, and nothing is left that a CI runner takes for a command.
func Line(text string) string {
	var out strings.Builder
	for _, c := range strings.ToValidUTF8(text, "\uFFFD") {
		switch {
		case c == '\n':
			out.WriteString(`\n`)
		case unicode.IsControl(c) || unicode.In(c, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&out, `\u%04x`, c)
		default:
			out.WriteRune(c)
		}
	}
	line := logCommands.Replace(out.String())
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		return strings.Replace(line, "::", `\::`, 1)
	}
	return line
}

// GitHub and Azure Pipelines act on these anywhere in a line.
var logCommands = strings.NewReplacer("##[", `##\[`, "##vso[", `##vso\[`)

// Lines is Line for each line of text.
func Lines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Line(line)
	}
	return strings.Join(lines, "\n")
}

var (
	markdownSpecial = regexp.MustCompile("[\\\\`*_\\[\\]|~$#]|^[-+=]|^\\d+[.)]")
	htmlSpecial     = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	// GitHub links mentions, references, URLs and emoji after parsing, where a backslash no longer helps.
	linkStart = regexp.MustCompile(`(?i)@|#\d|\bgh-\d|://|\bwww\.`)
	emoji     = regexp.MustCompile(`:[\w+\\-]+:`)
)

// prose makes text read as itself in GitHub's markdown.
func prose(text string) string {
	escaped := markdownSpecial.ReplaceAllStringFunc(htmlSpecial.Replace(strings.TrimSpace(Line(text))), func(special string) string {
		return special[:len(special)-1] + `\` + special[len(special)-1:]
	})
	const zeroWidthSpace = "&#8203;"
	split := func(found string) string { return found[:1] + zeroWidthSpace + found[1:] }
	escaped = linkStart.ReplaceAllStringFunc(escaped, split)
	// An emoji's closing colon could open the next.
	return emoji.ReplaceAllStringFunc(escaped, func(found string) string { return split(found) + zeroWidthSpace })
}

var backticks = regexp.MustCompile("`+")

// fence returns more backticks than text has in a row.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func codeSpan(text string) string {
	text = Line(text)
	if strings.TrimSpace(text) == "" {
		return ""
	}
	if strings.Contains(text, "`") {
		text = " " + text + " "
	}
	return fence(text, 1) + text + fence(text, 1)
}

func codeBlock(language, text string) string {
	text = Lines(text)
	return fence(text, 3) + language + "\n" + text + "\n" + fence(text, 3) + "\n"
}

// Clip cuts text to at most limit bytes, between characters.
func Clip(text string, limit int) string {
	const ellipsis = "…"
	if len(text) <= limit {
		return text
	}
	end := limit - len(ellipsis)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + ellipsis
}
