# flake8: noqa: F821
def mirror(root: Optional[TreeNode]) -> None:
    if root:
        root.left, root.right = root.right, root.left
        return mirror(root.left) or mirror(root.right)


def height(root: Optional[TreeNode]) -> int:
    return 1 + max(height(root.left), height(root.right)) if root else 0


def parent(root: "TreeNode", child: "TreeNode") -> "TreeNode":
    if not root or child in (root.left, root.right):
        return root
    return parent(root.left, child) or parent(root.right, child)


def full(n: int) -> Optional[TreeNode]:
    return TreeNode(n, *[full(n - 1)] * 2) if n else None
