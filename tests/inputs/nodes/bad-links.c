struct ListNode *unset(struct ListNode *head) {
    struct ListNode *copy = malloc(sizeof *copy);
    copy->val = head->val;
    return copy;
}

struct ListNode *freed(struct ListNode *head) {
    free(head);
    return head;
}
