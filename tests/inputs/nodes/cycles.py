# flake8: noqa: F821
def turn(head: ListNode) -> ListNode:
    if head and head.next:
        head.next.next = head
    return head


def mirror(root: TreeNode) -> None:
    if root:
        root.left = root.right = root
