#include "generators/reader/labels.h"

#include <ctype.h>

#include "support/array.h"

enum { MOST_WORDS = 4 };

void pl_plain_name(const pl_token *token, char name[PL_PLAIN_NAME_BYTES]) {
    size_t length = 0;
    for (const char *at = token->text; token->length < PL_PLAIN_NAME_BYTES && *at; at++)
        if (*at != '_' && *at != ' ') name[length++] = (char)tolower((unsigned char)*at);
    while (length > 0 && isdigit((unsigned char)name[length - 1])) length--;
    name[length] = '\0';
}

pl_label_kind pl_label_named(const char *plain_name) {
    /* NOLINTBEGIN(bugprone-suspicious-missing-comma): a list of words may take several lines */
    static const char *const words[PL_NO_LABEL] = {
        [PL_EXPECTED] = "expected expect want expectedoutput expectedanswer expectedresult "
                        "correctoutput correctanswer rightoutput rightanswer "
                        "预期 预期结果 预期输出 期望 期望结果 期望输出 正确答案 正确输出 "
                        "預期 預期結果 預期輸出 期望結果 期望輸出 正確答案 正確輸出",
        [PL_OUTPUT] = "output sampleoutput 测试结果 输出 輸出 出力 출력 样例输出 输出样例 範例輸出",
        [PL_ANSWER_WORD] = "answer ans result returns myoutput youroutput actualoutput wrongoutput "
                           "答案 结果 結果 返回 返回值",
        [PL_INPUT] = "input sampleinput lastexecutedinput 输入 最后执行的输入 样例输入 输入样例 "
                     "輸入 範例輸入 最後執行的輸入 入力 입력",
        [PL_TEST_BOX] = "testcase testcaseexample yourinput 测试用例 @lcprcase=start",
        [PL_EXAMPLE] = "example case 示例 样例 範例 樣例",
        [PL_PROSE] = "explanation constraints note 解释 提示 说明 注意 解釋 說明",
        [PL_PRINTOUT] = "stdout stderr 标准输出 標準輸出",
    };
    /* NOLINTEND(bugprone-suspicious-missing-comma) */
    pl_label_kind found = 0;
    while (found < PL_NO_LABEL && !pl_is_among(plain_name, words[found])) found++;
    return found;
}

/* The longest that the words from here spell. */
static pl_label find_words(pl_token *token) {
    pl_label found = {.kind = PL_NO_LABEL};
    char phrase[MOST_WORDS * PL_PLAIN_NAME_BYTES] = "";
    for (int words = 0; words < MOST_WORDS; words++) {
        bool is_a_word = token->kind == PL_TOKEN_WORD || (token->kind == '=' && *phrase == '@');
        if (!is_a_word || (words > 0 && token->starts_line)) break;
        pl_plain_name(token, phrase + strlen(phrase));
        token = pl_after(token);
        pl_label_kind kind = pl_label_named(phrase);
        if (kind != PL_NO_LABEL) found = (pl_label){kind, .rest = token};
    }
    return found;
}

static pl_token *past(pl_token *token, int kind) {
    return token->kind == kind && !token->starts_line ? pl_after(token) : token;
}

pl_label pl_label_at(pl_token *token) {
    pl_label label = find_words(token);
    if (label.kind == PL_NO_LABEL) return label;
    /* As in "*Example 2*:" and "Output (4 ms):". */
    static const int between[] = {'(', PL_TOKEN_INTEGER, PL_TOKEN_WORD, ')', '*'};
    pl_token *end = label.rest;
    for (size_t i = 0; i < PL_LENGTH(between); i++)
        if (between[i] != PL_TOKEN_WORD || label.rest->kind == '(') end = past(end, between[i]);

    pl_token *after_colon = past(end, ':'), *after_equals = past(after_colon, '=');
    if (after_equals != after_colon) {
        bool assigns_an_answer = label.kind == PL_EXPECTED || label.kind == PL_OUTPUT;
        return (pl_label){assigns_an_answer ? label.kind : PL_NO_LABEL, '=', after_equals};
    }
    if (after_colon != end) return (pl_label){label.kind, ':', past(after_colon, '*')};
    if (!token->starts_line || !end->starts_line) label.kind = PL_NO_LABEL;
    /* Only an answer, or the input of a function of one number, can be that number. */
    if (label.kind > PL_INPUT) label.rest = end;
    return label;
}
