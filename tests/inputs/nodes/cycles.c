/* Leaves the old head pointing at its successor. */
struct ListNode *turn(struct ListNode *head) {
    if (!head || !head->next) return head;
    struct ListNode *done = turn(head->next);
    head->next->next = head;
    return done;
}

void mirror(struct TreeNode *root) {
    struct TreeNode *last = root;
    while (last && last->right) last = last->right;
    if (last) last->left = last->right = root;
}
