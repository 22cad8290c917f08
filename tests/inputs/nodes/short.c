/* Stops at a node that has only a right child. */
int height(struct TreeNode *root) {
    if (!root) return 0;
    if (!root->left) return 1;
    int left = height(root->left), right = height(root->right);
    return 1 + (left > right ? left : right);
}
