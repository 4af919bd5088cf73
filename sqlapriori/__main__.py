from sqlapriori.cli import main

main()
