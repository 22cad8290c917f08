#include "generators/reader/labels.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

void pl_plain_name(const pl_lexer *lexer, char name[PL_PLAIN_NAME_BYTES]) {
    size_t length = 0;
    bool fits = (lexer->kind == PL_TOKEN_WORD || lexer->kind == PL_TOKEN_STRING) &&
                lexer->length < PL_PLAIN_NAME_BYTES;
    for (const char *at = lexer->text; fits && *at; at++)
        if (*at != '_' && *at != ' ') name[length++] = (char)tolower((unsigned char)*at);
    while (length > 0 && isdigit((unsigned char)name[length - 1])) length--;
    name[length] = '\0';
}

static pl_label find(const char *name, const char *const words[PL_NO_LABEL]) {
    char word[PL_PLAIN_NAME_BYTES + 2];
    snprintf(word, sizeof word, " %s ", name);
    pl_label found = 0;
    while (found < PL_NO_LABEL && !(words[found] && strstr(words[found], word))) found++;
    return found;
}

pl_label pl_label_named(const char *plain_name) {
    /* NOLINTBEGIN(bugprone-suspicious-missing-comma): a list of words may take two lines */
    static const char *const words[PL_NO_LABEL] = {
        [PL_EXPECTED] = " expected expect want expectedoutput expectedanswer expectedresult "
                        "correctoutput correctanswer "
                        "预期 预期结果 预期输出 期望 期望结果 期望输出 正确答案 正确输出 "
                        "預期 預期結果 預期輸出 期望結果 期望輸出 正確答案 正確輸出 ",
        [PL_OUTPUT] = " output 输出 輸出 出力 출력 样例输出 输出样例 範例輸出 ",
        [PL_ANSWER_WORD] = " answer ans result returns 答案 结果 結果 返回 返回值 ",
        [PL_INPUT] =
            (" input example case testcase 输入 示例 样例 最后执行的输入 样例输入 输入样例 "
             "輸入 範例 樣例 範例輸入 最後執行的輸入 入力 입력 "),
        [PL_PROSE] = " explanation constraints note 解释 提示 说明 注意 解釋 說明 ",
        [PL_PRINTOUT] = " stdout stderr 标准输出 標準輸出 ",
    };
    /* NOLINTEND(bugprone-suspicious-missing-comma) */
    return find(plain_name, words);
}

pl_label pl_label_qualified_by(const char *plain_name) {
    static const char *const words[PL_NO_LABEL] = {
        [PL_EXPECTED] = " expected correct right ",
        [PL_OUTPUT] = " sample ",
        [PL_ANSWER_WORD] = " my your actual wrong ",
    };
    return find(plain_name, words);
}
