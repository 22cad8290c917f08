// Defines the node itself, as a file does that is also built at home.
struct TreeNode {
    int val;
    TreeNode *left, *right;
};

void mirror(TreeNode *root) {
    if (!root) return;
    swap(root->left, root->right);
    mirror(root->left);
    mirror(root->right);
}

int height(const TreeNode *root) {
    return root ? 1 + max(height(root->left), height(root->right)) : 0;
}

TreeNode *parent(TreeNode *root, TreeNode *child) {
    if (!root || root->left == child || root->right == child) return root;
    TreeNode *found = parent(root->left, child);
    return found ? found : parent(root->right, child);
}

TreeNode *full(int n) {
    TreeNode *below = n > 1 ? full(n - 1) : nullptr;
    return n > 0 ? new TreeNode{n, below, below} : nullptr;
}
