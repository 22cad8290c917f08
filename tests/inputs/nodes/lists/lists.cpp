class Solution {
  public:
    ListNode *turn(ListNode *head, ListNode *done = nullptr) {
        return head ? turn(head->next, new ListNode(head->val, done)) : done;
    }
    ListNode *odd(ListNode *head) {
        if (!head) return nullptr;
        ListNode *rest = head->next = odd(head->next);
        if (head->val % 2 != 0) return head;
        delete head;
        return rest;
    }
    vector<ListNode *> turn_all(vector<ListNode *> &lists) {
        for (ListNode *&list : lists) list = turn(list);
        return lists;
    }
};
