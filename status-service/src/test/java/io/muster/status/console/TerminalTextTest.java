package io.muster.status.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TerminalTextTest {
    @Test
    void aBootLogKeepsItsWordsAndLinesAndLosesItsEscapes() {
        assertThat(TerminalText.plain("\033c\033[?7l\033(B[\033[0;32m  OK  \033[0m]\tÄ 🙂\r\r\n10%\r20%\0\007\b\n"))
                .isEqualTo("[  OK  ]\tÄ 🙂\n10%\n20%\n");
    }

    @Test
    void aLinkLosesItsTargetAndOneThatNeverEndsHidesOnlyItsLine() {
        assertThat(TerminalText.plain(
                        "\033]8;;http://a\033\\text\033]8;;\007 \033]0;title\nnext" + (char) 0x202E + "\033"))
                .isEqualTo("text \nnext");
    }
}
