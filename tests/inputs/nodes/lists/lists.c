struct ListNode *turn(struct ListNode *head) {
    struct ListNode *done = NULL;
    while (head) {
        struct ListNode *rest = head->next;
        head->next = done;
        done = head;
        head = rest;
    }
    return done;
}

/* Frees what it takes out. */
struct ListNode *odd(struct ListNode *head) {
    if (!head) return NULL;
    struct ListNode *rest = odd(head->next);
    head->next = rest;
    if (head->val % 2 != 0) return head;
    free(head);
    return rest;
}

struct ListNode **turn_all(struct ListNode **lists, int listsSize, int *returnSize) {
    for (int i = 0; i < listsSize; i++) lists[i] = turn(lists[i]);
    *returnSize = listsSize;
    return lists;
}
