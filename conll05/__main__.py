from conll05.cli import main

if __name__ == "__main__":
    main()
