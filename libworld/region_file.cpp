namespace seam {}
