from yaniv._cli import main

main()
