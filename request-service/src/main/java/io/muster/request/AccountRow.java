package io.muster.request;

import io.muster.core.spec.AccountInfo;
import io.muster.core.spec.CloudKind;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "account")
public class AccountRow {
    @Id
    private String name;

    @Enumerated(EnumType.STRING)
    private CloudKind cloud;

    AccountRow() {}

    AccountRow(AccountInfo account) {
        name = account.name();
        cloud = account.cloud();
    }

    AccountInfo read() {
        return new AccountInfo(name, cloud);
    }
}
