void mirror(struct TreeNode *root) {
    if (!root) return;
    struct TreeNode *left = root->left;
    root->left = root->right;
    root->right = left;
    mirror(root->left);
    mirror(root->right);
}

int height(const struct TreeNode *root) {
    if (!root) return 0;
    int left = height(root->left), right = height(root->right);
    return 1 + (left > right ? left : right);
}

struct TreeNode *parent(struct TreeNode *root, struct TreeNode *child) {
    if (!root || root->left == child || root->right == child) return root;
    struct TreeNode *found = parent(root->left, child);
    return found ? found : parent(root->right, child);
}

/* Both children of a node are one and the same. */
struct TreeNode *full(int n) {
    if (n == 0) return NULL;
    struct TreeNode *root = malloc(sizeof *root);
    root->val = n;
    root->left = root->right = full(n - 1);
    return root;
}
