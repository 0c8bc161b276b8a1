# For the checks that build as a user does. Nothing of ours goes into the user's Maven repository.

# private_repository FOLDER: makes a repository with links to the user's copies of all other artifacts.
private_repository() {
  mkdir -p "$1/dev"
  for each in "$HOME"/.m2/repository/* "$HOME"/.m2/repository/dev/*; do
    case $each in
      */repository/dev | */dev/jtblgen | *\*) ;;
      *) ln -s "$each" "$1/${each#"$HOME"/.m2/repository/}" ;;
    esac
  done
}
