# flake8: noqa: F821
class Solution:
    def turn(self, head: Optional[ListNode]) -> Optional[ListNode]:
        done = None
        while head:
            done, head = ListNode(head.val, done), head.next
        return done

    def odd(self, head):
        """
        :type head: ListNode
        """
        if not head:
            return None
        head.next = self.odd(head.next)
        return head if head.val % 2 else head.next

    def turn_all(self, lists: "list[ListNode | None]") -> List[ListNode]:
        return [self.turn(own) for own in lists]
